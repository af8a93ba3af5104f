import type { Recipe } from '../recipe/recipe';
import type { SettledBatchOptions } from './options';

/** Everything that decides what a batch writes. Plain data, so it can cross between processes. */
export interface BatchJob extends Readonly<SettledBatchOptions> {
  /** Folders and files. */
  readonly paths: readonly string[];
  /**
   * Files to process in place of everything in the folders. Those that lie in the folders get the
   * names and numbers that they would have in the whole job.
   */
  readonly listed?: readonly string[] | undefined;
  readonly destination: string;
  readonly recipe: Recipe;
  /** Only these inputs, as a report names them. It is how failed files are tried again. */
  readonly only?: readonly string[] | undefined;
}

/** The part of a job that says which files are its inputs. */
export type BatchSources = Omit<BatchJob, 'destination' | 'recipe'>;
