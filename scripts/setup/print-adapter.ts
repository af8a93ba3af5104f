// Prints the adapter that Lozenge would use. It is a process of its own, since a driver may crash.
import type * as OpenGpu from '../../main/system/gpu/open-gpu';
import { runScript } from '../run-script';
import { withSource } from '../with-source';

await runScript(() =>
  withSource<typeof OpenGpu>('../main/system/gpu/open-gpu.ts', async ({ openGpu }) => {
    const { description, close } = await openGpu('');
    close();
    console.log(JSON.stringify(description));
  }),
);
