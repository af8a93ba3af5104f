import { z } from 'zod';
import { parseCssColor } from '../../pixels/color/css-color';
import { CHROMA_CHOICES } from '../formats/image-info';
import { WRITABLE_FORMATS, writableFormatNamed } from '../formats/formats';

/** All that `apply` and a batch can write: pictures, layered files and projects. */
export const OUTPUT_EXTENSIONS: readonly string[] = WRITABLE_FORMATS.flatMap(
  ({ extensions }) => extensions,
);

export const METADATA_POLICIES = ['keep', 'no-gps', 'strip'] as const;
export type MetadataPolicy = (typeof METADATA_POLICIES)[number];

export const DEFAULT_QUALITY = 85;
export const DEFAULT_MATTE = 'white';
const MAX_FRAMES_WRITTEN = 100_000;

/** Every option may be left out, and that differs from giving its default: see docs/formats.md. */
export const OutputOptions = z
  .strictObject({
    /** A name or an extension. By default, the extension of the path. */
    format: z.string().refine((name): boolean => writableFormatNamed(name) !== undefined, {
      error: `must be one of ${OUTPUT_EXTENSIONS.join(', ')}`,
    }),
    quality: z.int().min(1).max(100),
    lossless: z.boolean(),
    /** By default, the picture's own, as far as the format holds it. */
    depth: z.literal([8, 16, 32]),
    matte: z.string().refine((color) => parseCssColor(color) !== undefined, {
      error: 'must be a CSS colour',
    }),
    toSrgb: z.boolean(),
    metadata: z.enum(METADATA_POLICIES),
    /** A PNG of at most 256 colours. */
    palette: z.boolean(),
    progressive: z.boolean(),
    chroma: z.enum(CHROMA_CHOICES),
    /** The quality is lowered until the file is no larger. */
    maxBytes: z.int().min(1),
    /** The length of an animation made from keyframes. */
    frames: z.int().min(1).max(MAX_FRAMES_WRITTEN),
    /** By default, the timing of the source. */
    fps: z.number().min(0.02).max(1000),
    /** How many times an animation plays; 0 is for ever. By default, as the source does. */
    loop: z.int().min(0).max(65_535),
    /** A file for each frame, as `name-0001.png`. That is the default for PNG when `frames` is given. */
    numbered: z.boolean(),
    /** Replaces an original even if the new file cannot keep all that it has. */
    allowLoss: z.boolean(),
  })
  .partial();

export type OutputOptions = z.infer<typeof OutputOptions>;
