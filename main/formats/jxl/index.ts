import type { Codec } from '../common/declaration';
import { signature } from '../common/codec/signature';

export const codec: Codec<'jxl'> = {
  recognises: signature(/^(ff0a|0000000c4a584c20)/),
  read: async (source) => (await import('./read')).readJpegXl(source),
  encoding: async (source) => (await import('./encoding')).jpegXlEncoding(source),
  write: async (input, sink) => (await import('./write')).encodeJpegXl(input, sink),
  rewrap: async (...given) => (await import('./write')).rewrapJpegXl(...given),
};
