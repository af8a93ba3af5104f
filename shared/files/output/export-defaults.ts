import { FORMATS } from '../formats/table';
import { given, setUpExport } from './dialog-settings';
import type { ExportChoices, ExportSetup, ExportSubject, Remembered } from './dialog-settings';
import { batchFields, isOffered, matters, OUTPUT_FIELDS, type OutputField } from './fields';
import type { OutputOptions } from './options';

/** A still picture for which every choice makes a difference. */
const ANY_PICTURE = { frames: 1, opaque: false, srgb: false };

/** The fields of Preferences. What may not carry over to the next picture cannot be a default. */
export function defaultFields(defaults: Remembered): OutputField[] {
  const values = given(defaults);
  const situation = { format: values.format && FORMATS[values.format], values };
  return batchFields(values)
    .filter(({ option }) => !option.forOnePicture)
    .filter(
      (field) => field.name in values || isOffered(field, { ...situation, picture: ANY_PICTURE }),
    )
    .map(({ name, option }) => {
      if (option.type !== 'choice') return { name, option };
      const choices = option.choices.filter((one) => !option.neverRemembered?.includes(one));
      return { name, option: { ...option, choices } };
    });
}

/** Defaults hold even in the source's own format. Only the format gives way to what a picture needs. */
export function setUpFromDefaults(
  subject: ExportSubject,
  { format, ...defaults }: Remembered,
  chosen: ExportChoices,
): ExportSetup {
  return setUpExport(subject, { format }, { ...given(defaults), ...chosen });
}

/** For the output of a new recipe. */
export function defaultsForRecipe(values: Remembered): OutputOptions {
  const format = values.format && FORMATS[values.format];
  const stated: Readonly<Record<string, unknown>> = given(values);
  const options = OUTPUT_FIELDS.filter(
    (field) => field.name in stated && (!format || matters(field, { format, values })),
  ).map(({ name }) => [name, stated[name]]);
  return { ...(format && { format: format.extensions[0] }), ...Object.fromEntries(options) };
}
