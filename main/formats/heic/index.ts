import type { Codec } from '../common/declaration';
import { heifFormat } from './brands';

export const codec: Codec<'heic'> = {
  recognises: (source) => heifFormat(source) === 'heic',
  read: async (source) => (await import('./read')).readHeif(source),
};
