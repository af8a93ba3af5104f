import { unusedName } from '@shared/base/strings/unused-name';
import { effectCommandId } from '@shared/commands/table';
import { createFillLayer } from '@shared/document/create';
import { EFFECT_NAMES, effectKind } from '@shared/document/effects';
import { NO_STYLING, type Styling } from '@shared/document/effects/styling';
import { addLayer } from '@shared/document/layer-edits';
import { allLayers } from '@shared/document/layer-tree';
import { createLayerMask } from '@shared/document/mask-edits';
import { setStyling, switchOnEffect, type EffectPlace } from '@shared/document/styling-edits';
import { gradientThrough, type Fill } from '@shared/pixels/color/fill';
import type { DocumentHandler, DocumentHandlers } from '../../editor/for-document';
import { layout } from '../../editor/layout.svelte';
import type { OpenDocument } from '../../editor/open-document.svelte';
import { clipboard, opened } from './effect-state.svelte';

export function showEffect(open: OpenDocument, place: EffectPlace): void {
  const { id } = open.layer;
  open.edit(effectKind(place.kind).title, (document) => switchOnEffect(document, id, place));
  layout.lower = 'effects';
  opened.place = place;
}

function restyle(open: OpenDocument, label: string, styling: Styling): void {
  const layers = open.layers.filter(
    ({ id, kind }) => kind !== 'adjustment' || id === open.layer.id,
  );
  open.edit(label, (document) =>
    layers.reduce((rest, { id }) => setStyling(rest, id, () => styling), document),
  );
}

/** The selection becomes its mask. */
async function addFillLayer(open: OpenDocument, name: string, fill: Fill): Promise<void> {
  const canvas = await open.currentPlan();
  const layer = createFillLayer(unusedName(name, allLayers(open.document.layers)), canvas, fill);
  open.edit('New Fill Layer', ({ selection, ...document }) => {
    const masked = selection ? { ...layer, mask: createLayerMask(layer, selection) } : layer;
    return addLayer(document, masked, canvas, open.layer.id);
  });
  open.select(layer.id);
  layout.lower = 'effects';
}

function takesEffects({ layer }: OpenDocument): boolean {
  return layer.kind !== 'adjustment';
}

export const EFFECT_COMMANDS: DocumentHandlers = {
  ...Object.fromEntries(
    EFFECT_NAMES.map((kind): [string, DocumentHandler] => [
      effectCommandId(kind),
      { run: (open) => showEffect(open, { kind, index: 0 }), enabled: takesEffects },
    ]),
  ),
  'layer.newColorFill': { run: (open) => addFillLayer(open, 'Colour Fill', '#3e63dd') },
  'layer.newGradientFill': {
    run: (open) => addFillLayer(open, 'Gradient Fill', gradientThrough('black', 'transparent')),
  },
  'effects.copy': {
    run({ layer }) {
      clipboard.styling = layer.styling;
    },
    enabled: ({ layer }) => layer.styling !== undefined,
  },
  'effects.paste': {
    run: (open) => restyle(open, 'Paste Layer Style', clipboard.styling ?? NO_STYLING),
    enabled: (open) => takesEffects(open) && clipboard.styling !== undefined,
  },
  'effects.clear': {
    run: (open) => restyle(open, 'Clear Layer Style', NO_STYLING),
    enabled: ({ layers }) => layers.some(({ styling }) => styling !== undefined),
  },
};
