import type { Option, OptionField } from './declaration';

const ARGUMENTS = {
  number: 'N',
  text: 'TEXT',
  file: 'FILE',
  color: 'COLOR',
  patterns: 'PATTERN',
} as const;

/** `toSrgb` is `--to-srgb`. */
export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** What stands for the value in help. A switch has none. */
export function argumentOf(option: Option): string | undefined {
  if (option.type === 'switch' || option.type === 'notation') return option.argument;
  if (option.type === 'choice') return option.argument ?? option.choices.join('|');
  return option.argument ?? ARGUMENTS[option.type];
}

/** The end of "By default, …". Off and empty go without saying. */
export function defaultInWords(option: Option): string | undefined {
  return (
    option.byDefault ??
    (String(option.default === false ? '' : (option.default ?? '')) || undefined)
  );
}

export function helpOf(option: Option): string {
  const usual = defaultInWords(option);
  return usual ? `${option.description} By default, ${usual}.` : option.description;
}

/** The end of "It must be…". */
export function legalValues(option: Option): string {
  switch (option.type) {
    case 'switch':
      return 'true or false';
    case 'number':
      return `a ${option.integer ? 'whole ' : ''}number from ${option.min} to ${option.max}`;
    case 'choice':
      return `${option.choices.slice(0, -1).join(', ')} or ${option.choices.at(-1)}`;
    case 'text':
      return 'text';
    case 'file':
      return 'the name of a file';
    case 'color':
      return 'a CSS colour';
    case 'patterns':
      return option.legal ?? 'a pattern such as *.jpg, or a list of them';
    case 'notation':
      return option.legal;
  }
}

/** For a group of fields that is folded away: those that are not as usual. */
export function labelsOfSet(fields: readonly OptionField[], values: object): string {
  const isSet = ({ name, option }: OptionField): boolean =>
    (Reflect.get(values, name) ?? option.default) !== option.default;
  return fields
    .filter(isSet)
    .map(({ option }) => option.label)
    .join(', ');
}
