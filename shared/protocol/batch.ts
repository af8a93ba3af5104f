import { z } from 'zod';
import { nextStepSchema, noticeSchema } from './envelope';
import { NOTICE_CODES } from '../base/notices';
import { ERROR_CODES } from '../base/error-codes';
import {
  BATCH_OPTIONS,
  type BatchOption,
  type BatchOptions,
  type SettledBatchOptions,
} from '../files/batch/options';
import { MERGE_OPTIONS } from '../files/batch/merge';
import { OUTPUT_FORMAT_NAMES } from '../files/formats/formats';
import { OutputOptions } from '../files/output/options';
import { fieldsOf, withDefaults } from '../files/options/declaration';
import { shapeOf } from '../files/options/schemas';
import {
  FILE_STATUSES,
  RUN_SCOPES,
  type BatchProgress,
  type BatchReport,
  type FileResult,
} from '../files/batch/report';
import { documentSchema } from '../document/schema';
import { RECIPE_LIMITS } from '../files/recipe/recipe';
import { chosenFileSchema, grantSchema } from './files';
import { bytesSchema } from './images';
import { sampleSchema } from './render';

export const MAX_PREVIEW_SIDE = 2 ** 15;

/** As in a recipe file, with a grant in place of each path. */
const recipeTextSchema = z.string().max(RECIPE_LIMITS.bytes);

/** A recipe with all its operations, and the places of those that are switched off. */
export const draftSchema = z.object({ text: recipeTextSchema, off: z.array(z.int()) });
export type Draft = z.output<typeof draftSchema>;

const offeredRecipeSchema = draftSchema.extend({ files: z.array(chosenFileSchema) });
export type OfferedRecipe = z.output<typeof offeredRecipeSchema>;

export const USUAL_CHOICES: SettledBatchOptions = withDefaults(BATCH_OPTIONS, {});

const withFields = fieldsOf<BatchOption>(BATCH_OPTIONS).map(
  ({ name, option }) => [name, option] as const,
);

/** The options that the window has fields for. Settings from before an option existed lack it. */
export const batchChoicesSchema = z
  .object(shapeOf(Object.fromEntries(withFields)))
  .transform((given): SettledBatchOptions => withDefaults(BATCH_OPTIONS, given as BatchOptions));

const jobRequestSchema = z.object({
  sources: z.array(grantSchema),
  destination: grantSchema.optional(),
  choices: batchChoicesSchema,
  recipe: recipeTextSchema,
});
export type JobRequest = z.output<typeof jobRequestSchema>;

/** Its outputs are relative to the destination. */
const resultSchema: z.ZodType<FileResult> = z.object({
  input: z.string(),
  outputs: z.array(z.string()),
  status: z.enum(FILE_STATUSES),
  message: z.string(),
  code: z.enum([...ERROR_CODES, ...NOTICE_CODES]).optional(),
  nextStep: nextStepSchema.optional(),
  brief: z.string().optional(),
  bytesBefore: z.number(),
  bytesAfter: z.number(),
  losses: z.array(z.string()).optional(),
  replacesOriginal: z.boolean().optional(),
});

const count = z.int();

export const reportSchema: z.ZodType<BatchReport> = z.object({
  done: count,
  skipped: count,
  failed: count,
  planned: count,
  cancelled: count,
  passedOver: count,
  bytesBefore: count,
  bytesAfter: count,
  seconds: z.number(),
  error: z.string().nullable(),
  code: z.enum(ERROR_CODES).optional(),
  nextStep: nextStepSchema.optional(),
  notices: z.array(noticeSchema),
  unmatched: z
    .object({
      files: z.array(z.string()),
      rows: z.array(z.object({ line: count, file: z.string() })),
    })
    .optional(),
  files: z.array(resultSchema),
});

const progressSchema: z.ZodType<BatchProgress> = z.object({
  phase: z.enum(['finding', 'running', 'paused', 'watching']),
  total: count,
  finished: count,
  failed: count,
  secondsLeft: z.number().nullable(),
});

/** A file that main has listed. It refuses any other. */
const listedSchema = z.string();

/** What a reference in the editor's stack stands for: an asset, a layer as a document, or a template. */
const stackSourceSchema = z.object({
  name: z.string().max(4096),
  layer: documentSchema.optional(),
  /** A project that is saved as it is now, or else the document. */
  template: z.union([grantSchema, documentSchema]).optional(),
});
export type StackSource = z.output<typeof stackSourceSchema>;

/** The names of the editor's edits that did not come along with its stack, or came switched off. */
const leftOutSchema = z.array(z.string());

/** Its options take the place of the recipe's. */
const mergeChoicesSchema = z.object({
  format: z.enum(OUTPUT_FORMAT_NAMES),
  grid: MERGE_OPTIONS.grid.schema.optional(),
  options: OutputOptions.pick({ page: true, title: true, caption: true, fps: true }),
});
export type MergeChoices = z.output<typeof mergeChoicesSchema>;

const mergedSchema = z.object({
  names: z.array(z.string()),
  bytes: count,
  notices: z.array(noticeSchema).readonly(),
});
export type Merged = z.output<typeof mergedSchema>;

export const BATCH_REQUESTS = {
  /** From the editor: shows the Batch window, starting from a stack whose references are its own. */
  'batch.open': {
    input: z.object({
      recipe: recipeTextSchema,
      off: draftSchema.shape.off,
      leftOut: leftOutSchema,
      sources: z.record(z.string(), stackSourceSchema),
    }),
    output: z.void(),
  },
  /** The settings as they were last used. */
  'batch.restore': {
    input: z.void(),
    output: z.object({
      sources: z.array(chosenFileSchema),
      destination: chosenFileSchema.optional(),
      choices: batchChoicesSchema,
      recipe: offeredRecipeSchema,
      leftOut: leftOutSchema,
      /** The titles of the Batch menu's recipes. */
      recipes: z.array(z.string()),
    }),
  },
  'batch.remember': { input: jobRequestSchema.extend({ draft: draftSchema }), output: z.void() },
  /** The list is empty if the user cancels. */
  'batch.choose': {
    input: z.enum(['folders', 'files', 'destination']),
    output: z.array(chosenFileSchema),
  },
  /** For a parameter. Without extensions, a picture. */
  'batch.chooseReference': {
    input: z.object({
      title: z.string().max(200),
      extensions: z.array(z.string().max(20)).optional(),
    }),
    output: chosenFileSchema.optional(),
  },
  /** For the controls of the parameters that it declares. */
  'batch.readKernel': { input: grantSchema, output: bytesSchema },
  /** A dry run. */
  'batch.list': { input: jobRequestSchema, output: reportSchema },
  'batch.thumbnail': { input: listedSchema, output: bytesSchema },
  /** The recipe's first output, reduced. The size is that of the real result. */
  'batch.preview': {
    input: z.object({
      input: listedSchema,
      recipe: recipeTextSchema,
      side: z.int().min(1).max(MAX_PREVIEW_SIDE),
    }),
    output: z.object({ png: bytesSchema, width: count, height: count }),
  },
  /** The recipe's first output, as it would be written. */
  'batch.sample': {
    input: z.object({ input: listedSchema, recipe: recipeTextSchema, shown: z.boolean() }),
    output: sampleSchema,
  },
  /** Those of a spreadsheet, each with its first value. */
  'batch.columns': {
    input: grantSchema,
    output: z.array(z.object({ name: z.string(), example: z.string() })),
  },
  /** Gives nothing if the user will not have originals replaced. */
  'batch.run': {
    input: z.object({ job: jobRequestSchema, scope: z.enum(RUN_SCOPES) }),
    output: reportSchema.optional(),
    progress: z.object({ progress: progressSchema, results: z.array(resultSchema) }),
  },
  /** Asks where, and makes one file of all. Gives nothing if the user cancels. */
  'batch.merge': {
    input: z.object({ job: jobRequestSchema, choices: mergeChoicesSchema }),
    output: mergedSchema.optional(),
    progress: z.number(),
  },
  'batch.control': { input: z.enum(['pause', 'resume', 'cancel']), output: z.void() },
  'batch.saveReport': { input: z.void(), output: z.void() },
  'batch.showDestination': { input: grantSchema, output: z.void() },
  'batch.copyCommand': { input: jobRequestSchema, output: z.void() },
  /** Gives the name that it was saved under. */
  'batch.saveRecipe': { input: recipeTextSchema, output: z.string().optional() },
  /** An empty one. It comes as an event, unless the user keeps the present one. */
  'batch.newRecipe': { input: z.void(), output: z.void() },
  /** One of the listed recipes, or else a file that the user is asked for. It comes as an event. */
  'batch.loadRecipe': { input: z.int().min(0).optional(), output: z.void() },
} as const;

export const BATCH_EVENTS = {
  'batch.recipeOffered': offeredRecipeSchema,
  'batch.sourcesOffered': z.object({
    sources: z.array(chosenFileSchema),
    choices: batchChoicesSchema,
  }),
  'batch.leftOut': leftOutSchema,
  'batch.recipesChanged': z.array(z.string()),
} as const;
