import { translation } from '@shared/base/geometry/affine';
import type { Notice } from '@shared/base/notices';
import { UserError } from '@shared/base/errors';
import type { Document } from '@shared/document/document';
import { mapHistory } from '@shared/document/history';
import {
  standInOf,
  standInSchema,
  type StandIn,
  type TextLayer,
} from '@shared/document/kinds/text';
import type { Layer } from '@shared/document/layer';
import { allLayers, mapLayers } from '@shared/document/layer-tree';
import { checkHistory, type CheckedHistory } from '@shared/files/project/check-history';
import { packHistory, unpackHistory } from '@shared/files/project/packed-history';
import { fingerprintOf } from '@shared/imaging/lettering/fingerprint';
import { fontsIn } from '@shared/imaging/lettering/lettering';
import { missingAmong, missingFontNotice, typesetOf } from '../../system/fonts/installed-fonts';
import type { AssetStore } from '../asset-store';

// A project holds a picture of each text, for computers that lack its fonts.

const NAME = 'saved lettering';

function textsIn({ layers }: Document): TextLayer[] {
  return allLayers(layers).filter((layer) => layer.kind === 'text');
}

/** For the texts that have none yet. Their `fonts` are all that they were drawn with. */
export async function drawStandIns(document: Document, store: AssetStore): Promise<StandIn[]> {
  const standIns = new Map<string, StandIn>();
  for (const layer of textsIn(document).filter((one) => !standInOf(one))) {
    try {
      const [typeset, shows] = [await typesetOf(layer), fingerprintOf(layer)];
      const { x, y } = typeset.glyphs();
      const source =
        standIns.get(shows)?.source ?? (await store.addBytes(NAME, await typeset.png()));
      standIns.set(shows, { source, matrix: translation(x, y), shows, fonts: typeset.families });
    } catch (error) {
      // Text that cannot be drawn can still be saved.
      if (!(error instanceof UserError)) throw error;
    }
  }
  return [...standIns.values()];
}

/** Those of a project's list that were drawn with a font that this computer lacks. */
export async function neededStandIns(listed: unknown): Promise<StandIn[]> {
  const all = standInSchema.array().safeParse(listed).data ?? [];
  const missing = await missingAmong(all.flatMap(({ fonts }) => fonts));
  return all
    .map((standIn) => ({
      ...standIn,
      fonts: standIn.fonts.filter((font) => missing.includes(font)),
    }))
    .filter(({ fonts }) => fonts.length > 0);
}

/** Gives the layers their stand-ins in every step, and takes away those whose fonts are here now. */
export async function withStandIns(
  project: CheckedHistory,
  needed: readonly StandIn[],
): Promise<CheckedHistory> {
  const held = textsIn(project.history.document).flatMap(({ standIn }) =>
    standIn && !standIn.foreign ? standIn : [],
  );
  const missing = await missingAmong(held.flatMap(({ fonts }) => fonts));
  const spent = new Set(
    held
      .filter(({ fonts }) => !fonts.some((font) => missing.includes(font)))
      .map(({ shows }) => shows),
  );
  if (needed.length + spent.size === 0) return project;

  const changed = new WeakMap<Layer, Layer>();
  const change = (layer: Layer): Layer => {
    if (layer.kind !== 'text' || standInOf(layer)?.foreign) return layer;
    const shows = fingerprintOf(layer);
    const standIn = needed.find((one) => one.shows === shows);
    return standIn || spent.has(layer.standIn?.shows ?? '') ? { ...layer, standIn } : layer;
  };
  const names = Object.fromEntries(needed.map(({ source }) => [source, { name: NAME }]));
  const history = mapHistory(unpackHistory(project.history), (document) => ({
    ...document,
    assets: { ...document.assets, ...names },
    // Steps that shared a layer go on sharing it.
    layers: mapLayers(
      document.layers,
      (layer) => changed.get(layer) ?? changed.set(layer, change(layer)).get(layer) ?? layer,
    ),
  }));
  return { ...checkHistory(packHistory(history)), stepsLeftOut: project.stepsLeftOut };
}

export async function missingFontNotices(document: Document): Promise<Notice[]> {
  const notices: Notice[] = [];
  for (const isKept of [true, false]) {
    const texts = textsIn(document).filter((layer) => (standInOf(layer) !== undefined) === isKept);
    const fonts = await missingAmong(
      texts.flatMap((layer) => standInOf(layer)?.fonts ?? fontsIn(layer)),
    );
    if (fonts.length > 0) notices.push(missingFontNotice(fonts, isKept));
  }
  return notices;
}
