import { z } from 'zod';
import { documentSchema } from '../document/schema';
import { assetReferenceSchema, sizeSchema } from '../document/value-schemas';
import { likenessSchema } from '../files/folder/likeness';
import { ratingSchema } from '../files/folder/rating';
import { problemSchema } from './envelope';
import { chosenFileSchema, grantSchema } from './files';
import { bytesSchema, cameraSchema } from './images';

/** The longer side of a folder's thumbnails, in pixels. */
export const THUMBNAIL_SIDE = 480;

/** What a picture's own file says of it. */
export const pictureFactsSchema = z.object({
  size: sizeSchema.optional(),
  dateTaken: z.string().nullable(),
  camera: cameraSchema,
  rating: ratingSchema.optional(),
});
export type PictureFacts = z.output<typeof pictureFactsSchema>;

const editsStateSchema = z.object({
  edited: z.boolean(),
  /** Changes when the picture or its edits do. */
  stamp: z.string(),
});

const surveyedSchema = editsStateSchema.extend({
  name: z.string(),
  rating: ratingSchema,
  /** When it was taken or else last changed, as local time that sorts as text. */
  time: z.string(),
  /** Absent if the file cannot be read. */
  facts: pictureFactsSchema.optional(),
});
export type Surveyed = z.output<typeof surveyedSchema>;

/** Main takes only names that it has listed for that folder. */
const pictureSchema = z.object({ folder: grantSchema, name: z.string() });

/** Why something is kept on this computer, and not beside its picture. */
const shelvedSchema = z.string().optional();

export const FOLDER_REQUESTS = {
  'folder.choose': { input: z.void(), output: chosenFileSchema.optional() },
  /** The one that was open when the window last closed, if it is still there. */
  'folder.last': { input: z.void(), output: chosenFileSchema.optional() },
  /** For something that is being opened: itself if it is a folder, or the folder of a picture with edits. */
  'folder.locate': {
    input: grantSchema,
    output: z.object({ place: chosenFileSchema, picture: z.string().optional() }).optional(),
  },
  /** The names of its pictures, in order. */
  'folder.list': { input: grantSchema, output: z.array(z.string()) },
  /** Reports on the listed pictures, a few at a time. */
  'folder.survey': { input: grantSchema, output: z.void(), progress: z.array(surveyedSchema) },
  'folder.close': { input: grantSchema, output: z.void() },
  /** WebP, with the picture's edits. */
  'folder.thumbnail': { input: pictureSchema, output: bytesSchema },
  /** For one that the page has drawn itself. It is dropped if the stamp is out of date. */
  'folder.keepThumbnail': {
    input: pictureSchema.extend({ stamp: z.string(), webp: bytesSchema }),
    output: z.void(),
  },
  'folder.rate': { input: pictureSchema.extend({ rating: ratingSchema }), output: shelvedSchema },
  /**
   * Decodes nothing. Its documents call the picture `ORIGINAL`. It gives nothing if the user cancels
   * a question, or if there would be a question or a problem and the user is not `waiting` for it.
   */
  'folder.readEdits': {
    input: pictureSchema.extend({ waiting: z.boolean() }),
    output: z
      .object({
        file: chosenFileSchema,
        size: sizeSchema,
        unedited: documentSchema,
        edited: documentSchema.optional(),
        refusedKernels: z.array(z.string()),
        /** Why its sidecar could not be read. */
        problem: problemSchema.optional(),
      })
      .optional(),
  },
  /** With no document, the picture has no edits. `setAside` names a sidecar that was in the way. */
  'folder.keepEdits': {
    input: pictureSchema.extend({ document: documentSchema.optional() }),
    output: editsStateSchema.extend({ shelved: shelvedSchema, setAside: z.string().optional() }),
  },
  /** Frees pictures' pixels and deletes the store's copies, which a whole shoot would pile up. */
  'folder.release': { input: z.array(assetReferenceSchema), output: z.void() },
  /** Shows the Batch window with these pictures as its sources. */
  'folder.export': {
    input: z.object({ folder: grantSchema, names: z.array(z.string()).min(1) }),
    output: z.void(),
  },
} as const;

/** What main asks of a worker for a folder. */
export const FOLDER_WORK = {
  /** Null for a file that cannot be read. */
  'folder.examine': { input: z.array(z.string()), output: z.array(pictureFactsSchema.nullable()) },
  'folder.unedited': {
    input: z.string(),
    output: z.object({ document: documentSchema, likeness: likenessSchema }),
  },
  'folder.drawThumbnail': {
    input: z.object({ path: z.string(), edits: z.boolean() }),
    output: bytesSchema,
  },
} as const;
