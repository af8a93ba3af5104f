import type { Codec } from '../common/declaration';
import { signature } from '../common/codec/signature';

export const codec: Codec<'jpeg'> = {
  recognises: signature(/^ffd8ff/),
  read: async (source) => (await import('./read')).readJpeg(source),
  encoding: async (source) => (await import('./encoding')).jpegEncoding(source),
  write: async (input, sink) => (await import('./write')).encodeJpeg(input, sink),
  copy: async (...given) => (await import('./copy')).copyJpeg(...given),
};
