import type { Styling } from '@shared/document/effects/styling';
import type { EffectPlace } from '@shared/document/styling-edits';

class Opened {
  /** The effect whose settings the panel shows. It stays open from one layer to the next. */
  place = $state.raw<EffectPlace>();
}

class Clipboard {
  styling = $state.raw<Styling>();
}

export const opened = new Opened();
export const clipboard = new Clipboard();
