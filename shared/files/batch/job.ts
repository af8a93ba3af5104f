import type { Recipe } from '../recipe/recipe';

export const IF_EXISTS_CHOICES = ['auto', 'skip', 'update', 'rename', 'overwrite'] as const;
export type IfExists = (typeof IF_EXISTS_CHOICES)[number];

export interface BatchSources {
  /** Folders and files. */
  readonly paths: readonly string[];
  /**
   * Files to process in place of everything in the folders. Those that lie in the folders get the
   * names and numbers that they would have in the whole job.
   */
  readonly listed?: readonly string[] | undefined;
  readonly recursive: boolean;
  readonly include: readonly string[];
  readonly exclude: readonly string[];
}

/** Part `index` of `count`, from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

/** Everything that decides what a batch writes. Plain data, so it can cross between processes. */
export interface BatchJob {
  readonly sources: BatchSources;
  readonly destination: string;
  readonly recipe: Recipe;
  readonly ifExists: IfExists;
  readonly watch?: boolean | undefined;
  readonly dryRun?: boolean | undefined;
  readonly shard?: Shard | undefined;
  /** Only these inputs, as a report names them. It is how failed files are tried again. */
  readonly only?: readonly string[] | undefined;
}
