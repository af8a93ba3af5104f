import type { Codec } from '../common/declaration';
import { signature } from '../common/codec/signature';

const isZip = signature(/^504b/);

export const codec: Codec<'ora'> = {
  recognises: (source, extension) => extension === 'ora' && isZip(source),
  read: async (path, importing) => (await import('./read')).readOra(path, importing),
  write: async (path, writing) => (await import('./write')).writeOra(path, writing),
};
