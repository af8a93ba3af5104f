import type { Codec } from '../common/declaration';
import { signature } from '../common/codec/signature';

export const codec: Codec<'psd'> = {
  recognises: signature(/^38425053/),
  read: async (path, importing) => (await import('./read')).readPsd(path, importing),
  write: async (path, writing) => (await import('./write')).writePsd(path, writing),
  restorer: async (...given) => (await import('./remnants/restoring')).restorerOf(...given),
  withoutLocation: async (...given) =>
    (await import('./remnants/location')).psdWithoutLocation(...given),
  adjustment: async (...given) => (await import('./adjustments')).toPsdAdjustment(...given),
};
