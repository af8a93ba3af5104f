import { isKernelStep } from '@shared/document/kernel-step';
import { forDocument } from '../../editor/for-document';
import type { Workspace } from '../../editor/workspace.svelte';
import { host } from '../../platform/bridge';
import { registerCommands } from '../../platform/commands.svelte';
import { toasts } from '../../ui/toasts.svelte';
import { guardKernels } from './guard-kernels.svelte';
import { addKernel, addNewKernel } from './kernel-actions';
import { kernelEditor } from './kernel-editor.svelte';

export function connectKernels(workspace: Workspace): void {
  registerCommands(
    forDocument(workspace, {
      'kernels.new': {
        async run(open) {
          const step = await addNewKernel(open);
          if (step) kernelEditor.show(open, step.id);
        },
      },
      'kernels.edit': {
        enabled: ({ step }) => step !== undefined && isKernelStep(step),
        run: (open) => open.step && kernelEditor.show(open, open.step.id),
      },
    }),
  );
  host.on('kernels.chosen', (file) => {
    if (workspace.active) addKernel(workspace.active, file).catch(toasts.report);
  });
  guardKernels(workspace);
}
