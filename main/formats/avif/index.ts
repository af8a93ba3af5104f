import type { Codec } from '../common/declaration';
import { heifFormat } from '../heic/brands';

export const codec: Codec<'avif'> = {
  recognises: (source) => heifFormat(source) === 'avif',
  read: async (source) => (await import('../heic/read')).readHeif(source),
  encoding: async (source) => (await import('./encoding')).avifEncoding(source),
  write: async (input, sink) => (await import('./write')).encodeAvif(input, sink),
  rewrap: async (...given) => (await import('./rewrap')).rewrapAvif(...given),
};
