import { z } from 'zod';
import { UsageError } from '../../base/errors';
import { sizeOf, type Size } from '../../base/geometry/rect';
import { extensionOf } from '../../base/strings/extension';
import { resize } from '../../operations/geometry/resize';
import { withDefaults } from '../../operations/validation';
import { lengthInPixels } from '../../planning/resolve-values';
import type { FieldValues } from '../fields/values';
import { outputFormatOfPath, type OutputFormat } from '../formats/formats';
import { exportSettingsSchema, given, type ExportChoices } from './dialog-settings';
import { checkTemplate, DEFAULT_TEMPLATE, expandTemplate } from './name-template';
import { outputSizeSchema, resizeFor, sizeByRule, type OutputSize } from './output-size';

export const MAX_OUTPUTS = 32;

/** One of the files of an export. As in a batch, it has a name, a size and options. */
export interface ExportOutput {
  /** A name template. By default, one that tells its size. */
  readonly name?: string | undefined;
  readonly size?: OutputSize | undefined;
  readonly choices: ExportChoices;
}

/** What is remembered of them from one picture to the next. */
export const exportOutputsSchema: z.ZodType<readonly ExportOutput[]> = z
  .array(
    z.object({
      name: z.string().optional(),
      size: outputSizeSchema.optional(),
      choices: exportSettingsSchema.transform((choices): ExportChoices => given(choices)),
    }),
  )
  .min(1)
  .max(MAX_OUTPUTS);

export function templateOf({ name, size }: ExportOutput): string {
  if (name !== undefined || !size) return name ?? DEFAULT_TEMPLATE;
  if (size.rule !== 'percent') return `${DEFAULT_TEMPLATE}-{width}x{height}`;
  const times = Number((size.percent / 100).toFixed(3));
  return times === 1 ? DEFAULT_TEMPLATE : `${DEFAULT_TEMPLATE}@${times}x`;
}

/** The next of 2x, 3x and so on that the others lack, with the choices of `like`. */
export function nextOutput(outputs: readonly ExportOutput[], like: ExportOutput): ExportOutput {
  const taken = outputs.map(({ size }) => (size?.rule === 'percent' ? size.percent : 100));
  const percent = [100, 200, 300, 400, 50, 25].find((one) => !taken.includes(one));
  if (percent === undefined) return { ...like, name: `${DEFAULT_TEMPLATE}-${outputs.length + 1}` };
  const size = percent === 100 ? undefined : { ...sizeByRule('percent'), percent };
  return { size, choices: like.choices };
}

/** The size of the file, for a picture of this size. */
export function sizeOfOutput(picture: Size, size: OutputSize | undefined): Size {
  if (!size) return sizeOf(picture);
  const values = withDefaults(resize, resizeFor(size).values);
  const sides = (['width', 'height'] as const).map((side) => {
    const [parameter, value] = [resize.parameters[side], values[side]];
    const known = parameter?.type === 'length' && value !== undefined;
    return [side, known ? lengthInPixels(parameter, value, picture) : undefined] as const;
  });
  const resolved = { ...values, ...Object.fromEntries(sides) };
  return sizeOf(resize.bounds?.(picture, resolved as never, undefined) ?? picture);
}

/** A name that ends in a format's extension chooses that format. Throws a `UsageError` for a bad one. */
export function withTypedName(output: ExportOutput, typed: string): ExportOutput {
  const text = typed.trim();
  const format = outputFormatOfPath(text)?.name;
  const name = format ? text.slice(0, -extensionOf(text).length) : text.replace(/\.\{ext\}$/, '');
  if (name) checkTemplate(name);
  return {
    ...output,
    name: name || undefined,
    choices: { ...output.choices, ...(format && { format }) },
  };
}

/** Relative to the destination. */
export function fileNameOf(
  output: ExportOutput,
  format: OutputFormat,
  values: FieldValues,
): string {
  return `${expandTemplate(templateOf(output), values)}.${format.extensions[0]}`;
}

/** Throws a `UsageError` unless each is the name of a picture of its own, within the destination. */
export function checkFileNames(names: readonly string[]): void {
  // Most disks ignore case.
  const keys = names.map((name) => name.normalize('NFC').toLowerCase());
  for (const [index, name] of names.entries()) {
    const climbs = name.split(/[/\\]/).some((part) => /^[. ]*$|^[a-z]:/i.test(part));
    if (climbs || !outputFormatOfPath(name))
      throw new UsageError(`“${name}” cannot be the name of a picture in the chosen folder.`);
    if (keys.indexOf(keys[index] ?? '') < index)
      throw new UsageError(`Two of the files would be called “${name}”. Give one another name.`);
  }
}
