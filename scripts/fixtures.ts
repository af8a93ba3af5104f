import { openGpu } from '../main/system/gpu/open-gpu';
import type * as Fixtures from './fixtures/write-fixtures';
import { runScript } from './run-script';
import { withSource } from './with-source';

await runScript(() =>
  withSource<typeof Fixtures>('fixtures/write-fixtures.ts', async ({ writeFixtures }) => {
    const gpu = await openGpu();
    await writeFixtures(gpu.device, gpu.description.software).finally(gpu.close);
  }),
);
