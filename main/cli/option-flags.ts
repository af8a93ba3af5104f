import { Option as Flag, type Command } from 'commander';
import type { OptionTable } from '@shared/files/options/declaration';
import { argumentOf, flagOf, helpOf } from '@shared/files/options/wording';

const append = (value: string, values: string[] = []): string[] => [...values, value];

/** A flag for each option. Their values stay text, for `readOptions` to check. */
export function addOptionFlags(command: Command, table: OptionTable): Command {
  for (const [name, option] of Object.entries(table)) {
    const argument = argumentOf(option);
    const names = [option.shortFlag, flagOf(name)].filter(Boolean).join(', ');
    const flag = new Flag(argument ? `${names} <${argument}>` : names, helpOf(option));
    if (option.type === 'patterns') flag.argParser(append);
    // Only help and completions see these. A placeholder such as <8|16|32> lists its own.
    if (option.type === 'choice' && option.argument) flag.argChoices = option.choices.map(String);
    if (option.type === 'notation' && option.suggestions) flag.argChoices = [...option.suggestions];
    command.addOption(flag);
    if (option.type === 'switch' && option.opposite) {
      command.option(flagOf(`no-${name}`), option.opposite);
    }
  }
  return command;
}
