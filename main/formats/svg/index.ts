import type { Codec } from '../common/declaration';
import { looksLikeSvg } from './text';

export const codec: Codec<'svg'> = {
  recognises: looksLikeSvg,
  read: async (...given) => (await import('./read')).readSvg(...given),
  withoutLocation: async (...given) =>
    (await import('./without-location')).cleanEmbeddedSvg(...given),
};
