import { searchCommands } from '@shared/commands/finding';
import { COMMANDS } from '@shared/commands/table';
import { OPERATIONS } from '@shared/operations/registry';
import { searchOperations } from '@renderer/features/operations/operation-search';
import { expect, test } from 'vitest';

test.each([
  ['sharpen', 'unsharp-mask'],
  ['noise', 'denoise'],
  ['dust', 'median'],
  ['clarity', 'develop'],
  ['split toning', 'color-grading'],
  ['mirror', 'flip'],
  ['watermark', 'inset'],
  ['black white', 'black-and-white'],
])('a search for "%s" finds %s', (words, name) => {
  expect(searchOperations(OPERATIONS, words)[0].operations[0].name).toBe(name);
  const entries = COMMANDS.map((command) => ({ command, label: command.label }));
  const found = searchCommands(entries, words).map(({ command }) => command.id);
  expect(found).toContain(`operation.${name}`);
});
