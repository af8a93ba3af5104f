import type { Codec } from '../common/declaration';
import { signature } from '../common/codec/signature';

export const codec: Codec<'webp'> = {
  recognises: signature(/^52494646.{8}57454250/),
  read: async (source) => (await import('./read')).readWebp(source),
  encoding: async (source) => (await import('./encoding')).webpEncoding(source),
  write: async (input, sink) => (await import('./write')).encodeWebp(input, sink),
  rewrap: async (...given) => (await import('./write')).rewrapWebp(...given),
};
