import { z } from 'zod';
import { assetReferenceSchema } from '../value-schemas';
import type { LayerBase } from '../layer-base';
import type { ContentKind } from './kind';

export interface ImageLayer extends LayerBase {
  readonly kind: 'image';
  /** An asset reference. */
  readonly source: string;
}

export const image: ContentKind<ImageLayer> = {
  fields: { kind: z.literal('image'), source: assetReferenceSchema },
  assets: ({ source }) => [source],
  plan: ({ source }, { picture }) => picture(source),
};
