import { operationCommandId } from '@shared/commands/table';
import { OPERATIONS } from '@shared/operations/registry';
import { showRawSettings } from './raw-settings';
import { addOperation } from './stack-actions';
import { layout } from '../../editor/layout.svelte';
import type { DocumentHandler, DocumentHandlers } from '../../editor/for-document';

export const OPERATION_COMMANDS: DocumentHandlers = {
  'image.addOperation': {
    run() {
      layout.lower = 'operations';
      layout.choosingOperation = true;
    },
  },
  ...Object.fromEntries(
    OPERATIONS.map((operation): [string, DocumentHandler] => [
      operationCommandId(operation.name),
      {
        run(open) {
          layout.lower = 'operations';
          return (operation.develops ? showRawSettings : addOperation)(open, operation);
        },
      },
    ]),
  ),
};
