import type { Codec } from '../common/declaration';
import { signature } from '../common/codec/signature';

export const codec: Codec<'tiff'> = {
  recognises: signature(/^(49492[ab]00|4d4d002[ab])/),
  read: async (source) => (await import('./read')).readTiff(source),
  encoding: async (source) => (await import('./encoding')).tiffEncoding(source),
  write: async (input, sink) => (await import('./write')).encodeTiff(input, sink),
  bind: async (...given) => (await import('./write')).bindTiff(...given),
};
