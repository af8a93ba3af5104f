import { z } from 'zod';
import { noticeSchema } from './envelope';
import { jpegScanSchema } from './jpeg';
import { lensProfileSchema, sensorSchema } from './sensors';
import { redrawingOf } from '../document/document';
import {
  assetReferenceSchema,
  colorSpaceSchema,
  rectSchema,
  sampleFormatSchema,
  sizeSchema,
} from '../document/value-schemas';
import { FORMAT_NAMES } from '../files/formats/formats';
import { CHROMA_CHOICES, TIFF_COMPRESSIONS, type ImageInfo } from '../files/formats/image-info';
import type { SourceDescription } from '../pixels/pixel-source';

/** The most pixel data in one message. Larger rectangles go in bands. */
export const MAX_BAND_BYTES = 16 * 2 ** 20;

export const bytesSchema = z.custom<Uint8Array>((value) => value instanceof Uint8Array);

export const sourceDescriptionSchema: z.ZodType<SourceDescription> = sizeSchema.extend({
  id: z.string(),
  format: sampleFormatSchema,
  space: colorSpaceSchema,
  opaque: z.boolean(),
  frames: z.int().min(1),
  sensor: sensorSchema.optional(),
  scalable: z.boolean().optional(),
  lens: lensProfileSchema.optional(),
});

export const decodedImageSchema = z.object({
  description: sourceDescriptionSchema,
  /** For a file that says how fast its frames play. */
  fps: z.number().optional(),
  /** Sentences about what could not be read. */
  notices: z.array(noticeSchema),
  /** It has not been decoded. The window's GPU must vouch for it, or else `images.check`. */
  unchecked: z.boolean().optional(),
});

/** From a window whose GPU decodes JPEG. */
export const windowChecksSchema = z.boolean().optional();

const optionalText = z.string().optional();
const optionalNumber = z.number().optional();

export const cameraSchema = z
  .object({
    make: optionalText,
    model: optionalText,
    lens: optionalText,
    exposureTime: optionalNumber,
    fNumber: optionalNumber,
    iso: optionalNumber,
    focalLength: optionalNumber,
  })
  .nullable();

export const imageInfoSchema: z.ZodType<ImageInfo> = sizeSchema.extend({
  format: z.enum(FORMAT_NAMES),
  bytes: z.int(),
  depth: z.literal([8, 16, 32]),
  colorModel: z.enum(['rgb', 'grey', 'cmyk', 'lab']),
  hasAlpha: z.boolean(),
  encoding: z
    .object({
      lossless: z.boolean(),
      quality: z.int(),
      chroma: z.enum(CHROMA_CHOICES),
      palette: z.boolean(),
      progressive: z.boolean(),
      bits: z.int(),
      compression: z.enum(TIFF_COMPRESSIONS),
      whiteIsZero: z.boolean(),
    })
    .partial()
    .optional(),
  frames: z.int(),
  unreadFrames: z.int(),
  profile: z.string().nullable(),
  resolution: z.object({ x: z.number(), y: z.number() }).nullable(),
  camera: cameraSchema,
  dateTaken: z.string().nullable(),
  exactlyTaken: z.string().optional(),
  hasLocation: z.boolean(),
});

/** An asset, or one that is a drawing at some size. */
const pictureReferenceSchema = z
  .string()
  .refine((given) => z.validate(assetReferenceSchema, redrawingOf(given)?.source ?? given));

/** The worker answers these, and main passes them through for the window. */
export const IMAGE_REQUESTS = {
  'images.describe': {
    input: z.object({ reference: pictureReferenceSchema }),
    output: sourceDescriptionSchema,
  },
  'images.info': { input: z.object({ reference: assetReferenceSchema }), output: imageInfoSchema },
  /** Frees decoded pixels. An asset that is wanted after all is decoded again. */
  'images.release': {
    input: z.object({ references: z.array(assetReferenceSchema) }),
    output: z.void(),
  },
  /** For a JPEG that the GPU can decode. */
  'images.scan': {
    input: z.object({ reference: pictureReferenceSchema }),
    output: jpegScanSchema.optional(),
  },
  /** Decodes what an import left unchecked, and gives the notices. An error calls it `name`. */
  'images.check': {
    input: z.object({ reference: assetReferenceSchema, name: z.string() }),
    output: z.array(noticeSchema),
  },
  'images.read': {
    input: z.object({
      reference: pictureReferenceSchema,
      rect: rectSchema,
      frame: z.int().min(0),
      step: z.int().min(1),
    }),
    output: bytesSchema,
  },
} as const;
