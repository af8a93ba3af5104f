import type * as Schemas from './docs/write-schemas';
import { runScript } from './run-script';
import { withSource } from './with-source';

await runScript(() =>
  withSource<typeof Schemas>('docs/write-schemas.ts', ({ writeSchemas }) => writeSchemas()),
);
