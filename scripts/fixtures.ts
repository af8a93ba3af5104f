import type * as Fixtures from './fixtures/write-fixtures';
import { runScript } from './run-script';
import { withSource } from './with-source';

await runScript(() =>
  withSource<typeof Fixtures>('fixtures/write-fixtures.ts', ({ writeFixtures }) => writeFixtures()),
);
