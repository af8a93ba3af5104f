import { sameData } from '../base/same-data';
import type { Document } from './document';
import { createEffect, type Effect, type EffectName } from './effects';
import { NO_STYLING, patternsOf, type Styling } from './effects/styling';
import { findLayer, updateLayer } from './layer-tree';

/** A layer whose styling does nothing and holds nothing has none. */
export function changeStyling(
  document: Document,
  id: string,
  change: (styling: Styling) => Partial<Styling>,
): Document {
  return setStyling(document, id, (styling) => ({ ...styling, ...change(styling) }));
}

/** Its patterns are listed among the assets, since they may come from another document. */
export function setStyling(
  document: Document,
  id: string,
  make: (old: Styling) => Styling,
): Document {
  const styled = updateLayer(document, id, ({ styling: old = NO_STYLING, ...layer }) => {
    const styling = make(old);
    return sameData({ ...styling, visible: true }, NO_STYLING) ? layer : { ...layer, styling };
  });
  const unlisted = patternsOf(findLayer(styled, id) ?? {})
    .filter(({ source }) => !document.assets[source])
    .map(({ source, name }) => [source, { name }] as const);
  return unlisted.length > 0
    ? { ...styled, assets: { ...styled.assets, ...Object.fromEntries(unlisted) } }
    : styled;
}

/** An effect's place among those of its kind. */
export interface EffectPlace {
  readonly kind: EffectName;
  readonly index: number;
}

export function effectAt({ effects }: Styling, { kind, index }: EffectPlace): Effect | undefined {
  return effects.filter((effect) => effect.kind === kind)[index];
}

/** Puts others in the effect's place. */
export function replaceEffect(
  document: Document,
  id: string,
  place: EffectPlace,
  change: (effect: Effect) => readonly Effect[],
): Document {
  return changeStyling(document, id, (styling) => {
    const old = effectAt(styling, place);
    return {
      effects: styling.effects.flatMap((effect) => (effect === old ? change(effect) : effect)),
    };
  });
}

/** Shows the effect, which is made if the layer has none of its kind. */
export function switchOnEffect(document: Document, id: string, place: EffectPlace): Document {
  return changeStyling(document, id, (styling) => {
    const old = effectAt(styling, place);
    const effects = old
      ? styling.effects.map((effect) => (effect === old ? { ...old, enabled: true } : effect))
      : [...styling.effects, createEffect(place.kind) as Effect];
    return { effects, visible: true };
  });
}
