import { SvelteSet } from 'svelte/reactivity';

/** What the side bar shows. Commands change it too. */
class Layout {
  /** The ids of the panels that are in front. */
  upper = $state('layers');
  lower = $state('operations');
  /** A low screen keeps most of its room for the operations. */
  upperHeight = $state((globalThis.innerHeight ?? Infinity) < 760 ? 240 : 320);
  /** The id of the layer whose name is being typed. */
  renaming = $state<string>();
  /** The ids of the groups whose layers are not listed. */
  readonly collapsed = new SvelteSet<string>();
  choosingOperation = $state(false);
}

export const layout = new Layout();
