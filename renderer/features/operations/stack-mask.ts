import { changeLayer } from '@shared/document/layer-edits';
import type { Step } from '@shared/document/step';
import type { OpenDocument } from '../../editor/open-document.svelte';
import { runCommand } from '../../platform/commands.svelte';
import { withStack } from './stack-actions';

/** A layer's mask, as a row among its steps. */
export interface StackMask {
  readonly stepsBefore: number;
  readonly enabled: boolean;
  readonly editing: boolean;
  edit(editing: boolean): void;
  toggle(): void;
  remove(): void;
  /** Gives the steps a new order, and the mask its place among them. */
  arrange(steps: readonly Step[], stepsBefore: number, label: string): void;
}

/** An adjustment's mask has no place among its steps, since it limits them all. */
export function stackMask(open: OpenDocument): StackMask | undefined {
  const { id, kind, mask, steps } = open.layer;
  if (!mask || kind === 'adjustment') return undefined;
  return {
    stepsBefore: Math.min(mask.stepsBefore, steps.length),
    enabled: mask.enabled,
    editing: open.editingMask && !open.step,
    edit(editing) {
      open.select(id);
      open.editingMask = editing;
    },
    toggle: () => void runCommand('mask.toggle'),
    remove: () => void runCommand('mask.delete'),
    arrange: (arranged, stepsBefore, label) =>
      open.edit(label, (document) =>
        changeLayer(withStack(document, id, arranged), id, { mask: { ...mask, stepsBefore } }),
      ),
  };
}
