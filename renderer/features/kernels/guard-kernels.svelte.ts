import { UserError } from '@shared/base/errors';
import { kernelStepsIn, withKernelsOff } from '@shared/document/kernel-step';
import { KernelWatch } from '@shared/operations/custom/kernel-watch';
import type { OpenDocument } from '../../editor/open-document.svelte';
import type { Workspace } from '../../editor/workspace.svelte';
import { gpu } from '../../platform/gpu.svelte';
import { toasts } from '../../ui/toasts.svelte';
import { operationOf } from '../../editor/operation-of.svelte';

const TICK_MILLISECONDS = 1000;

/** Passes share shaders, so there is no telling which kernel it was. All that were on go off. */
function switchOffKernels(open: OpenDocument, event: string): void {
  const running = kernelStepsIn(open.document).filter(({ enabled }) => enabled);
  if (running.length === 0) return;
  open.playback.pause();
  open.commit();
  open.edit('Switch Off Kernel', withKernelsOff);
  const names = new Intl.ListFormat('en-GB').format(
    running.map((step) => `“${operationOf(step).title}”`),
  );
  const outcome = running.length > 1 ? 'they have' : 'it has';
  toasts.report(
    new UserError(
      'bad-kernel',
      `The GPU ${event} while running ${names}, so ${outcome} been switched off. Nothing else was lost. Check the code with Image > Edit Kernel Code.`,
    ),
  );
}

/** Keeps a kernel that hangs or loses the device from doing the same to the next device. */
export function guardKernels(workspace: Workspace): void {
  $effect.root(() => {
    $effect(() => {
      const { engine } = workspace;
      if (!engine) return;
      const watch = new KernelWatch(engine);
      const timer = setInterval(() => {
        if (!watch.isHung(performance.now())) return;
        const open = workspace.active;
        if (!open || kernelStepsIn(open.document).length === 0) return;
        clearInterval(timer);
        switchOffKernels(open, 'stopped answering');
        gpu.replace(engine.device);
      }, TICK_MILLISECONDS);
      void engine.device.lost.then(() => {
        clearInterval(timer);
        if (watch.wasWorking && workspace.active) switchOffKernels(workspace.active, 'failed');
      });
    });
  });
}
