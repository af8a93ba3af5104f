/// <reference types="vite/types/importMeta.d.ts" />
import type { FormatName } from '@shared/files/formats/formats';
import type { Codec } from './common/declaration';

const CODECS = import.meta.glob('./*/index.ts', { eager: true, import: 'codec' });

/** For any format but the project, which is read and written in `storage/`. */
export function codecOf<Name extends FormatName>({ name }: { readonly name: Name }): Codec<Name> {
  const codec = CODECS[`./${name}/index.ts`];
  if (!codec) throw new Error(`The format ${name} has no folder with an index.ts.`);
  return codec as Codec<Name>;
}
