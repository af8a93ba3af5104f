import type { Command } from './command';

interface NamedCommand {
  readonly command: Command;
  /** As the menu shows it now, such as "Undo Crop". */
  readonly label: string;
}

/** Where a command is found, such as "Image › Filters". */
export function placeOf({ menu, submenu, group }: Command): string {
  return [menu ?? group, submenu].filter(Boolean).join(' › ');
}

/** Those that no menu shows, and then the rest in the order of the menus. */
export function toolsFirst<Listed extends Command>(commands: readonly Listed[]): Listed[] {
  return commands.toSorted((a, b) => Number(!a.group) - Number(!b.group));
}

/** 0 is the best: the label begins with the word. Infinity is no match. */
function rank({ command, label }: NamedCommand, word: string): number {
  const name = label.toLowerCase();
  if (name.startsWith(word)) return 0;
  if (name.includes(` ${word}`)) return 1;
  if (name.includes(word)) return 2;
  // The id has the American spelling, and an operation's name on the command line.
  if (`${placeOf(command)} ${command.id}`.toLowerCase().includes(word)) return 3;
  return ` ${command.keywords ?? ''}`.includes(` ${word}`) ? 4 : Infinity;
}

/** The commands that match every word, with the best first. */
export function searchCommands<Entry extends NamedCommand>(
  entries: readonly Entry[],
  query: string,
): Entry[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const isExact = ({ label }: Entry): boolean =>
    label.toLowerCase().replace('…', '') === words.join(' ');
  const score = (entry: Entry): number =>
    isExact(entry) ? -1 : words.reduce((sum, word) => sum + rank(entry, word), 0);
  return entries.filter((entry) => score(entry) < Infinity).sort((a, b) => score(a) - score(b));
}
