import { WRITABLE_FORMATS, outputFormatNamed, type OutputFormat } from '../formats/formats';
import { fieldsOf, type OptionField } from '../options/declaration';
import { OUTPUT_OPTIONS, type OutputOption, type OutputOptions, type Situation } from './options';

export type OutputField = OptionField<OutputOption>;

export const OUTPUT_FIELDS = fieldsOf<OutputOption>(OUTPUT_OPTIONS);

const FOR_SOME_FORMATS = new Set(WRITABLE_FORMATS.flatMap(({ options }) => options));

/** Whether the option makes a difference to the format, given the other values. */
export function matters({ name, option }: OutputField, { format, values }: Situation): boolean {
  const { unless, onlyWith, carriedAs, common = false } = option;
  if (onlyWith && !(values[onlyWith] && (format?.options.includes(onlyWith) ?? true))) return false;
  if (carriedAs && format && !format.carries[carriedAs]) return false;
  if (unless && values[unless] && (format?.options.includes(unless) ?? true)) return false;
  return !FOR_SOME_FORMATS.has(name) || (format?.options.includes(name) ?? common);
}

export function isOffered(field: OutputField, situation: Situation): boolean {
  return matters(field, situation) && (field.option.offered?.(situation) ?? true);
}

/** With the format's own word for it, and only the choices that the format has. */
export function forFormat(
  { name, option }: OutputField,
  format: OutputFormat | undefined,
): OutputField {
  const label = format?.optionLabels?.[name] ?? option.label;
  const choices = option.choicesIn && { choices: option.choicesIn(format) };
  return { name, option: { ...option, ...choices, label } };
}

/** The fields of one output of a batch. A setting in force always shows, so that it can be undone. */
export function batchFields(values: OutputOptions): OutputField[] {
  const format = outputFormatNamed(values.format ?? '');
  return OUTPUT_FIELDS.filter(
    (field) => field.name in values || isOffered(field, { format, values }),
  )
    .map((field) => forFormat(field, format))
    .map(({ name, option }) => ({
      name,
      // Each source has its own.
      option: option.followsSource ? { ...option, default: undefined } : option,
    }));
}
