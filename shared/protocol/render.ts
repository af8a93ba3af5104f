// What may be asked of a render process. Each request names its file as `input`.
import { z } from 'zod';
import { editSchema } from '../document/value-schemas';
import { MERGE_OPTIONS } from '../files/batch/merge';
import { DATA_OPTIONS } from '../files/recipe/options';
import { fieldValuesSchema } from '../files/fields/values';
import { READ_OPTIONS } from '../files/formats/read-options';
import { shapeOf } from '../files/options/schemas';
import { OutputOptions } from '../files/output/options';
import { noticeSchema, problemSchema } from './envelope';
import { bytesSchema, imageInfoSchema } from './images';
import { rawLayoutSchema } from './volumes';

const stackSchema = z.array(editSchema).readonly();
const size = { width: z.number(), height: z.number() };

const fileSchema = z.object({
  input: z.string(),
  read: z.object(shapeOf(READ_OPTIONS)),
});

export const inputInfoSchema = z.intersection(imageInfoSchema, z.object({ layers: z.int() }));

const inspectionSchema = z.object({
  info: imageInfoSchema,
  sizes: z.array(z.object(size)).readonly(),
});
export type Inspection = z.output<typeof inspectionSchema>;

/** For a batch, a render process writes only to the staging folder. The run alone gives a file its name. */
const stagedOutputSchema = z.object({
  stagedPath: z.string(),
  /** For messages. */
  finalPath: z.string(),
  replacesOriginal: z.boolean(),
  /** For the text of a template. */
  fields: fieldValuesSchema.optional(),
  operations: stackSchema,
  // The format comes from a file's name, and the writer says what is wrong with an unknown one.
  options: OutputOptions.extend({ format: z.string().optional() }),
});
export type StagedOutput = z.output<typeof stagedOutputSchema>;

const renderTaskSchema = fileSchema.extend({ outputs: z.array(stagedOutputSchema) });
export type RenderTask = z.output<typeof renderTaskSchema>;

const stagedFileSchema = z.object({ path: z.string(), content: z.string() });
export type StagedFile = z.output<typeof stagedFileSchema>;

const renderedFilesSchema = z.object({
  /** For each output, its one file or its numbered frames. */
  files: z.array(z.array(stagedFileSchema)),
  notices: z.array(noticeSchema),
  /** The content of the input, if it was hashed as it was read. */
  source: z.string().optional(),
  /** Set, with no files, if the original would give way to something worse. */
  losses: z.array(z.string()).readonly().optional(),
});
export type RenderedFiles = z.output<typeof renderedFilesSchema>;

const filling = {
  /** The spreadsheet that fields take their values from. */
  data: z.string().optional(),
  /** What only a whole batch knows of the file, such as its index. */
  fields: fieldValuesSchema.optional(),
};

const previewTaskSchema = fileSchema.extend({
  ...filling,
  operations: stackSchema,
  side: z.int().min(1),
});
export type PreviewTask = z.output<typeof previewTaskSchema>;

/** The size is that of the result, of which `png` is a reduction. */
const previewSchema = z.object({ ...size, png: bytesSchema });
export type Preview = z.output<typeof previewSchema>;

/** With `bytes`, `input` is only what messages call them. */
const fileOrBytesSchema = fileSchema.extend({ bytes: bytesSchema.optional() });

const applyJobSchema = fileOrBytesSchema.extend({
  /** The layout of a volume that has no header. */
  raw: rawLayoutSchema,
  /** Without one, the result has the file's bytes. */
  output: z.string().optional(),
  ifExists: z.enum(['skip', 'overwrite']).optional(),
  ...filling,
  operations: stackSchema,
  options: OutputOptions,
});
export type ApplyJob = z.output<typeof applyJobSchema>;

/** Its `input` is what messages call the whole. */
const mergeJobSchema = applyJobSchema
  .pick({ input: true, read: true, data: true, ifExists: true, operations: true, options: true })
  .extend({
    ...shapeOf({ ...MERGE_OPTIONS, sort: DATA_OPTIONS.sort }),
    paths: z.array(z.string()).readonly(),
    output: z.string(),
  });
export type MergeJob = z.output<typeof mergeJobSchema>;

const appliedSchema = z.object({
  ...size,
  /** Empty if the result is `data`, or if the output was there and was skipped. */
  paths: z.array(z.string()).readonly(),
  data: bytesSchema.optional(),
  bytes: z.int(),
  notices: z.array(noticeSchema).readonly(),
});
export type Applied = z.output<typeof appliedSchema>;

const sampleTaskSchema = fileSchema.extend({
  ...filling,
  operations: stackSchema,
  options: OutputOptions,
  /** Whether its picture is wanted, and not only its size. */
  shown: z.boolean(),
});
export type SampleTask = z.output<typeof sampleTaskSchema>;

export const sampleSchema = appliedSchema.omit({ paths: true, data: true }).extend({
  /** The file itself, or a PNG of it if a page could not show that. */
  picture: z.object({ type: z.string(), data: bytesSchema }).optional(),
});
export type Sample = z.output<typeof sampleSchema>;

export const RENDER_REQUESTS = {
  'file.describe': { input: fileOrBytesSchema, output: inputInfoSchema },
  'file.apply': { input: applyJobSchema, output: appliedSchema, progress: z.number() },
  'files.merge': { input: mergeJobSchema, output: appliedSchema, progress: z.number() },
  /** Learns what the names of a file's outputs depend on, with the size after each stack. */
  'file.inspect': {
    input: fileSchema.extend({ stacks: z.array(stackSchema) }),
    output: inspectionSchema,
  },
  'file.render': { input: renderTaskSchema, output: renderedFilesSchema, progress: z.number() },
  /** Makes a small picture of a file after some edits. */
  'file.preview': { input: previewTaskSchema, output: previewSchema },
  /** Makes one real output, and keeps nothing. */
  'file.sample': { input: sampleTaskSchema, output: sampleSchema },
} as const;

export type RenderRequests = typeof RENDER_REQUESTS;

export const RENDER_EVENTS = {
  'gpu.ready': z.object({ software: z.boolean() }),
  /** It has no GPU, so another process would have none either. */
  'gpu.unusable': problemSchema,
  'gpu.lost': problemSchema,
} as const;
