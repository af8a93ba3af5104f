import { z } from 'zod';
import { parseCssColor } from '../../pixels/color/css-color';
import type { Matrix3 } from '../../base/geometry/matrix';
import { chainExactly } from '../../base/geometry/projecting';
import { clamp } from '../../base/geometry/rect';
import { fingerprintOf } from '../../imaging/lettering/fingerprint';
import { letteringSchema, MAX_OUTLINE, withSizes } from '../../imaging/lettering/lettering';
import type { Lettering } from '../../imaging/lettering/lettering';
import { outlined, planLettering } from '../../imaging/lettering/plan-lettering';
import { MAX_TEXT_SIZE } from '../../imaging/lettering/style';
import { transformPlan } from '../../imaging/plans/placing';
import { MAX_SIDE } from '../../pixels/pixels';
import { assetReferenceSchema, cssColorSchema, matrixSchema, nameSchema } from '../value-schemas';
import type { LayerBase } from '../layer-base';
import type { ContentKind } from './kind';

/** A picture of the letters that was drawn elsewhere. It is shown for as long as they are unchanged. */
export interface StandIn {
  /** An asset reference. */
  readonly source: string;
  /** From its pixels to the layer's own coordinates. */
  readonly matrix: Matrix3;
  /** The fingerprint of the lettering that it shows. */
  readonly shows: string;
  /** The fonts that it was drawn with, and that this computer lacks. */
  readonly fonts: readonly string[];
  /** It is another program's drawing, and so is shown even where the fonts are installed. */
  readonly foreign?: boolean | undefined;
}

export const standInSchema: z.ZodType<StandIn> = z.strictObject({
  source: assetReferenceSchema,
  matrix: matrixSchema,
  shows: nameSchema,
  fonts: z.array(nameSchema).max(1000),
  foreign: z.boolean().optional(),
});

const importedSchema = z.strictObject({
  /** The PostScript name of each face that it had, which its family and weight do not tell. */
  faces: z
    .array(
      z.strictObject({
        name: nameSchema,
        font: nameSchema,
        weight: z.number(),
        italic: z.boolean(),
      }),
    )
    .max(1000),
  /** What it had that Lozenge's text lacks, such as "warp". */
  extras: z.array(nameSchema).max(100),
});

/** What is remembered of text from a Photoshop file. */
export type ImportedText = z.output<typeof importedSchema>;

export interface TextLayer extends LayerBase, Lettering {
  readonly kind: 'text';
  /** In pixels. */
  readonly outline: number;
  readonly outlineColor: string;
  readonly standIn?: StandIn | undefined;
  readonly imported?: ImportedText | undefined;
}

const NAME_LENGTH = 40;

/** What a layer with this text is called, until the user names it. */
export function nameForText(text: string): string {
  return [...text.trim().replace(/\s+/g, ' ')].slice(0, NAME_LENGTH).join('') || 'Text';
}

/** Undefined once the text has been edited. */
export function standInOf(layer: TextLayer): StandIn | undefined {
  return layer.standIn && layer.standIn.shows === fingerprintOf(layer) ? layer.standIn : undefined;
}

export const text: ContentKind<TextLayer> = {
  fields: {
    kind: z.literal('text'),
    ...letteringSchema.shape,
    outline: z.number().min(0).max(MAX_OUTLINE),
    outlineColor: cssColorSchema,
    standIn: standInSchema.optional(),
    imported: importedSchema.optional(),
  },
  drawnAs: 'text',
  assets: ({ standIn }) => (standIn ? [standIn.source] : []),
  async plan(layer, { fonts, picture }) {
    const ink = {
      color: parseCssColor(layer.color) ?? [0, 0, 0, 0],
      outline: layer.outline,
      outlineColor: parseCssColor(layer.outlineColor) ?? [0, 0, 0, 0],
    } as const;
    const standIn = standInOf(layer);
    if (!standIn) return planLettering(await fonts.draw(layer), ink);
    const letters = transformPlan(await picture(standIn.source), standIn.matrix);
    return outlined(letters, letters, ink);
  },
  async placed(layer, { picture }, toDocument) {
    const standIn = layer.outline === 0 && standInOf(layer);
    return standIn
      ? transformPlan(await picture(standIn.source), chainExactly(standIn.matrix, toDocument))
      : undefined;
  },
  resized(layer, { x, y }) {
    // Drawn anew, it would lose the shapes of a font that is missing, or a warp.
    const standIn = standInOf(layer);
    if (x !== y || x < 0 || (standIn && (standIn.fonts.length || layer.imported?.extras.length)))
      return undefined;
    const rounded = (length: number): number => Math.round(length * x * 10) / 10;
    const size = clamp(rounded(layer.size), 1, MAX_TEXT_SIZE);
    // All in the same proportion, so that the lines break where they did.
    const scaled = (length: number): number => clamp((length * size) / layer.size, 1, MAX_SIDE);
    const { box } = layer;
    return {
      ...withSizes(layer, scaled),
      ...(box && {
        box: { ...box, width: scaled(box.width), height: box.height && scaled(box.height) },
      }),
      size,
      outline: Math.min(rounded(layer.outline), MAX_OUTLINE),
    };
  },
  handles: () => ({ cornersOnly: true }),
};
