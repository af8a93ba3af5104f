import { z } from 'zod';
import type { Option, OptionTable, OptionValues, SettledValues } from '../options/declaration';

export type BatchOption = Option & {
  /** Where its field is in the Batch window. */
  readonly section?: 'sources' | 'destination';
};

export const MAX_JOBS = 64;

/** What a batch takes besides its places and its recipe. */
export const BATCH_OPTIONS = {
  recursive: {
    type: 'switch',
    label: 'Include subfolders',
    section: 'sources',
    description: 'Includes subfolders, and keeps their tree.',
    shortFlag: '-r',
    default: false,
  },
  include: {
    type: 'patterns',
    label: 'Include',
    section: 'sources',
    description: 'Takes only files that fit, such as "*.jpg".',
    blank: 'All pictures',
    default: [],
  },
  exclude: {
    type: 'patterns',
    label: 'Exclude',
    section: 'sources',
    description: 'Leaves out files and folders that fit.',
    blank: 'Nothing',
    default: [],
  },
  pdfs: {
    type: 'switch',
    label: 'Include PDFs',
    section: 'sources',
    description: 'Takes the PDFs that lie among the pictures of a folder too.',
    see: '[PDF](pdf.md#in-a-folder)',
  },
  ifExists: {
    type: 'choice',
    label: 'If it exists',
    section: 'destination',
    description:
      'What to do when a name is taken. With auto, finished outputs stay, outdated ones are redone, and any other file stays while the new one gets a number.',
    see: '[Existing files](#existing-files)',
    argument: 'CHOICE',
    choices: ['auto', 'skip', 'update', 'rename', 'overwrite'],
    default: 'auto',
    labels: {
      auto: 'Automatic',
      skip: 'Skip',
      update: 'Update',
      rename: 'Keep both',
      overwrite: 'Replace',
    },
    meanings: {
      auto: 'Finished files are skipped, and redone if the recipe changes. Any other file stays, and the new one gets a number.',
      skip: 'A picture whose name is taken gets no output.',
      update: 'Replaces any file that was not made from this picture by this recipe.',
      rename: 'The new file gets a number.',
      overwrite: 'Replaces any file. You are asked before originals are replaced.',
    },
  },
  dryRun: { type: 'switch', description: 'Lists the names, and writes nothing.' },
  watch: {
    type: 'switch',
    label: 'Keep watching for new files',
    section: 'sources',
    description: 'Keeps running, and processes a file once it has not changed for 1.5 seconds.',
    conflicts: ['dryRun', 'shard'],
    default: false,
  },
  shard: {
    type: 'notation',
    description: 'Does part I of N, from 1.',
    argument: 'I/N',
    legal: 'I/N with I from 1 to N, such as 2/8',
    schema: z
      .object({ index: z.int().min(1), count: z.int() })
      .refine(({ index, count }) => index <= count),
    parse(text: string) {
      const [index, count] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
      return { index, count };
    },
  },
  jobs: {
    type: 'number',
    description: 'How many files are in flight at once.',
    byDefault: 'what suits the cores, the memory and the adapter',
    integer: true,
    min: 1,
    max: MAX_JOBS,
  },
} as const satisfies OptionTable<BatchOption>;

export type BatchOptions = OptionValues<typeof BATCH_OPTIONS>;
export type SettledBatchOptions = SettledValues<typeof BATCH_OPTIONS>;
