import { z } from 'zod';
import type { Document } from '@shared/document/document';
import type { Layer } from '@shared/document/layer';
import { Cursor, sized } from './records';

/** The keys of a layer's blocks, by what they describe. */
export const KEYS = {
  name: /^(?:luni|lnsr)$/,
  lock: /^lspf$/,
  group: /^(?:lsct|lsdk)$/,
  effects: /^(?:lfx2|lmfx|lfxs|lrFX)$/,
  fillOpacity: /^(?:iOpa|infx)$/,
  blending: /^(?:knko|clbl|brst|lmgm)$/,
  text: /^(?:TySh|tySh)$/,
  smartObject: /^(?:SoLd|SoLE|PlLd|plLd)$/,
  pixelSource: /^PxSc$/,
  fill: /^(?:SoCo|GdFl|PtFl|vscg|vstk)$/,
  path: /^(?:vmsk|vsms|vogk|sn2P)$/,
  artboard: /^(?:artb|artd|abdd)$/,
  adjustment:
    /^(?:brit|CgEd|levl|curv|expA|vibA|hue |hue2|blnc|blwh|phfl|mixr|clrL|nvrt|post|thrs|grdm|selc)$/,
} as const;

const fileFacts = z.object({
  /** Layers may rely on their own file's patterns and embedded files, so they go back into no other. */
  origin: z.string(),
  mode: z.int(),
  bits: z.int(),
  space: z.string(),
  width: z.int(),
  height: z.int(),
  texts: z.int(),
  smartObjects: z.int(),
  /** How many channels the merged picture has beyond colour and alpha. */
  extraChannels: z.int(),
  /** Whether the lists of those begin with the alpha. */
  listsAlpha: z.boolean(),
});

const layerFacts = z.object({
  origin: z.string(),
  /** The same for layers that are linked, and otherwise 0. */
  link: z.int(),
  effectsWereWhole: z.boolean(),
  offset: z.object({ x: z.int(), y: z.int() }),
  aspects: z.record(z.string(), z.unknown()),
  /** The layer that stands for an artboard's background, with no id. */
  background: z.unknown().optional(),
});

export type FileFacts = z.output<typeof fileFacts>;
export type LayerFacts = z.output<typeof layerFacts>;

/** What is kept of a Photoshop file apart from its layers. */
export interface FileRemnant {
  readonly facts: FileFacts;
  readonly modeData: Buffer;
  readonly resources: Buffer;
  /** A section for layers, with none in it. */
  readonly globals: Buffer;
  /** Unpacked, one after another. */
  readonly channels: Buffer;
}

export type Aspect =
  'content' | 'mask' | 'effects' | 'fillOpacity' | 'blending' | 'name' | 'lock' | 'blend';

/** The parts of a layer that are written apart, for telling later which of them were changed. */
export function aspectsOf(
  layer: Layer,
  { depth, space }: Pick<Document, 'depth' | 'space'>,
): Record<Aspect, unknown> {
  const { name, locked, blend, mask, styling, steps } = layer;
  const { blendIf, skips, knockout, clipsApart, maskHidesEffects } = styling ?? {};
  const apart = [
    'id',
    'name',
    'visible',
    'locked',
    'clipped',
    'blend',
    'opacity',
    'offset',
    'mask',
    'styling',
    'remnant',
    'layers',
    'passThrough',
  ];
  return {
    content: {
      ...Object.fromEntries(Object.entries(layer).filter(([key]) => !apart.includes(key))),
      steps: steps.filter(({ enabled }) => enabled).map((step) => ({ ...step, id: undefined })),
      ...{ depth, space: space.id },
    },
    mask: mask && { ...mask, stepsBefore: undefined },
    effects: styling?.effects.length ? [styling.effects, styling.visible] : undefined,
    fillOpacity: [styling?.fillOpacity ?? 1, styling?.groupsInterior ?? false],
    blending: { blendIf, skips, knockout, clipsApart, maskHidesEffects },
    name,
    lock: locked,
    blend: [blend, layer.kind === 'group' && layer.passThrough],
  };
}

export function packRemnant(facts: FileFacts | LayerFacts, ...parts: readonly Buffer[]): Buffer {
  return Buffer.concat([Buffer.from(JSON.stringify(facts)), ...parts].map((part) => sized(part)));
}

export function unpackFile(bytes: Buffer): FileRemnant {
  const cursor = new Cursor(bytes);
  const facts = fileFacts.parse(JSON.parse(cursor.sized().toString()));
  const next = (): Buffer => cursor.sized();
  return { facts, modeData: next(), resources: next(), globals: next(), channels: next() };
}

export function unpackLayer(bytes: Buffer): { facts: LayerFacts; list: Buffer } {
  const cursor = new Cursor(bytes);
  return { facts: layerFacts.parse(JSON.parse(cursor.sized().toString())), list: cursor.sized() };
}
