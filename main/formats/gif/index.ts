import type { Codec } from '../common/declaration';
import { signature } from '../common/codec/signature';

export const codec: Codec<'gif'> = {
  recognises: signature(/^474946383[79]61/),
  read: async (source) => (await import('./read')).readGif(source),
  write: async (input, sink) => (await import('./write')).encodeGif(input, sink),
};
