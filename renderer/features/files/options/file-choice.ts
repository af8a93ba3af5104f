import { getContext, setContext } from 'svelte';

/** How a window lets an option name a file. A page knows files only by their grants. */
export interface FileChoice {
  choose(label: string, extensions: readonly string[]): Promise<string | undefined>;
  nameOf(grant: string): string;
}

const KEY = Symbol('file choice');

export function offerFileChoice(choice: FileChoice): void {
  setContext(KEY, choice);
}

/** Undefined in a window that offers none, where such an option has no field. */
export function fileChoice(): FileChoice | undefined {
  return getContext(KEY);
}
