import type { Codec } from '../common/declaration';
import { signature } from '../common/codec/signature';

export const codec: Codec<'hdr'> = {
  recognises: signature(/^233f(52414449414e4345|52474245)/),
  read: async (source) => (await import('./read')).readRadiance(source),
};
