import { sameData } from '@shared/base/same-data';
import type { Mask } from '@shared/document/marks/mask';
import { isOperationStep, type Step } from '@shared/document/step';
import { coverageOn } from '@shared/editing/masks/held-mask';
import { tinted } from '@shared/editing/masks/tint';
import type { Plan } from '@shared/imaging/plans/plan';
import { ownValues } from '@shared/operations/declaring/operation';
import { planMask } from '@shared/planning/marks/plan-mask';
import type { OpenDocument } from '../../editor/open-document.svelte';
import { toasts } from '../../ui/toasts.svelte';
import { activeMask } from './active-mask';

function settingsOf(step: Step): unknown {
  return [step.id, isOperationStep(step) && ownValues(step)];
}

/** Whether a mask is shown as a tint on the picture. */
class MaskOverlay {
  #always = $state(false);
  #until = $state.raw<unknown>();
  /** A selection that a dialog is trying out. It always shows, and may read the picture. */
  proposed = $state.raw<Mask>();

  shows({ step }: OpenDocument): boolean {
    return this.#always || (step !== undefined && sameData(settingsOf(step), this.#until));
  }

  toggle(open: OpenDocument): void {
    this.#always = !this.shows(open);
    this.#until = undefined;
  }

  /** Shows the step's mask until its values are changed, since it is then the effect that matters. */
  showFor(step: Step): void {
    this.#until = settingsOf(step);
  }

  forgetStep(open: OpenDocument): void {
    if (this.#until !== undefined && !this.shows(open)) this.#until = undefined;
  }
}

export const maskOverlay = new MaskOverlay();

/** The picture with its tint, while it has one. Call it as a component starts. */
export function tintedPicture(document: () => OpenDocument): { readonly plan: Plan | undefined } {
  const open = $derived(document());
  const shows = $derived(maskOverlay.shows(open));
  const held = $derived(shows && !maskOverlay.proposed ? activeMask(open) : undefined);
  const selection = $derived(
    maskOverlay.proposed ?? (shows && !held ? open.document.selection : undefined),
  );
  let selected = $state.raw<Plan>();

  $effect(() => maskOverlay.forgetStep(open));

  $effect(() => {
    const { plan, planner } = open;
    if (!selection || !plan || !planner) return void (selected = undefined);
    let wanted = true;
    planMask(planner, selection, plan, plan.document, { guide: plan })
      .then((coverage) => wanted && (selected = tinted(plan, coverage)))
      .catch(toasts.report);
    return () => (wanted = false);
  });

  const plan = $derived.by(() => {
    const coverage = open.plan && held && coverageOn(open.plan, held);
    return open.plan && coverage ? tinted(open.plan, coverage) : selection && selected;
  });
  return {
    get plan() {
      return plan;
    },
  };
}
