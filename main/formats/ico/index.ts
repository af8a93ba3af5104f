import type { Codec } from '../common/declaration';
import { signature } from '../common/codec/signature';

export const codec: Codec<'ico'> = {
  recognises: signature(/^00000100(?!00)..00.{8}0[01]00/),
  read: async (source) => (await import('./read')).readIco(source),
  write: async (input, sink) => (await import('./write')).encodeIco(input, sink),
};
