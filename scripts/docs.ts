import type * as Docs from './docs/write-operations';
import { runScript } from './run-script';
import { withSource } from './with-source';

await runScript(() =>
  withSource<typeof Docs>('docs/write-operations.ts', ({ writeOperations }) => writeOperations()),
);
