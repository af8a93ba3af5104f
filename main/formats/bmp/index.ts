import type { Codec } from '../common/declaration';
import { signature } from '../common/codec/signature';

export const codec: Codec<'bmp'> = {
  recognises: signature(/^424d.{24}(0c|10|28|34|38|40|6c|7c)000000/),
  read: async (source) => (await import('./read')).readBmp(source),
  encoding: async (source) => (await import('./encoding')).bmpEncoding(source),
  write: async (input, sink) => (await import('./write')).encodeBmp(input, sink),
};
