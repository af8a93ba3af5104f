import type { Clipping } from '@shared/view/clipping';
import { SvelteSet } from 'svelte/reactivity';

/** A low screen keeps most of its room for the operations. */
const UPPER_HEIGHT = (globalThis.innerHeight ?? Infinity) < 760 ? 240 : 320;

/** What the side bar shows. Commands change it too. */
class Layout {
  /** The ids of the panels that are in front. */
  upper = $state('layers');
  lower = $state('operations');
  upperHeight = $state(UPPER_HEIGHT);
  /** Whether the user has set that height. Until then, it is the most that the layer list takes. */
  upperFixed = $state(false);
  histogram = $state(true);
  rulers = $state(false);
  guides = $state(true);
  /** The ends of the histogram that are marked on the picture. */
  readonly clipping = $state<Clipping>({ shadows: false, highlights: false });
  /** The id of the layer whose name is being typed. */
  renaming = $state<string>();
  /** The ids of the groups whose layers are not listed. */
  readonly collapsed = new SvelteSet<string>();
  /** The ids of the steps whose controls show even while another is selected. */
  readonly openSteps = new SvelteSet<string>();
  choosingOperation = $state(false);

  get marksClipping(): boolean {
    return this.clipping.shadows || this.clipping.highlights;
  }

  set marksClipping(marks: boolean) {
    this.clipping.shadows = this.clipping.highlights = marks;
  }

  fitUpper(): void {
    this.upperHeight = UPPER_HEIGHT;
    this.upperFixed = false;
  }
}

export const layout = new Layout();
