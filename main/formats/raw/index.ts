import type { Codec } from '../common/declaration';
import { isCameraRaw } from './recognise';

export const codec: Codec<'raw'> = {
  recognises: isCameraRaw,
  read: async (source, options) => (await import('./read')).readRaw(source, options),
  glance: async (source) => (await import('./read-metadata')).outerMetadata(source),
  preview: async (source) => (await import('./preview')).embeddedPreview(source),
};
