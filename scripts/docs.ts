import { openGpu } from '../main/system/gpu/open-gpu';
import type * as Docs from './docs/write-operations';
import { runScript } from './run-script';
import { withSource } from './with-source';

await runScript(() =>
  withSource<typeof Docs>('docs/write-operations.ts', async ({ writeOperations }) => {
    const gpu = await openGpu();
    await writeOperations(gpu.device, gpu.description.software).finally(gpu.close);
  }),
);
