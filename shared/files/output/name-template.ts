import { UsageError } from '../../base/errors';
import { suggestion } from '../../base/strings/nearest-name';

export const DEFAULT_TEMPLATE = '{name}';

export const NAME_FIELDS = {
  name: "The source's name, without its extension.",
  ext: "The source's extension, without the dot.",
  index: "The source's place in the batch, from 1. {index:4} pads it to four digits.",
  width: 'The width of the output.',
  height: 'The height of the output.',
  date: 'The day when the photo was taken, as 2024-05-31, or "undated".',
} as const;

type NameField = keyof typeof NAME_FIELDS;
type NameValues = Readonly<Partial<Record<NameField, string | number | undefined>>>;

const FIELD = /\{([^{}:]*)(?::(\d{1,2}))?\}/g;
const MAX_TEMPLATE_LENGTH = 200;
/** Windows refuses these, and a recipe should work everywhere. */
const FORBIDDEN = /[<>:"|?*\p{Cc}]/u;

/** Throws a `UsageError` unless the template is well formed and stays inside the destination. */
export function checkTemplate(template: string): void {
  const refuse = (problem: string): never => {
    throw new UsageError(`The name "${template.slice(0, MAX_TEMPLATE_LENGTH)}" ${problem}`);
  };
  if (template.length > MAX_TEMPLATE_LENGTH) {
    refuse(`is longer than ${MAX_TEMPLATE_LENGTH} characters.`);
  }
  for (const [, field = ''] of template.matchAll(FIELD)) {
    if (Object.hasOwn(NAME_FIELDS, field)) continue;
    refuse(`has an unknown field, {${field}}.${suggestion(field, Object.keys(NAME_FIELDS))}`);
  }
  const filled = template.replace(FIELD, '__');
  const parts = filled.split(/[/\\]/);
  if (/^([/\\]|[a-z]:)/i.test(filled) || parts.some((part) => /^\.\.[. ]*$/.test(part))) {
    refuse('would lead outside the destination.');
  }
  if (/[{}]/.test(filled)) refuse('has a brace that is not part of a field such as {name}.');
  if (FORBIDDEN.test(filled)) refuse('has a character that is not allowed: < > : " | ? or *.');
  if (parts.some((part) => /^[. ]*$/.test(part))) refuse('has an empty file or folder name.');
}

export function usesField(template: string, ...fields: NameField[]): boolean {
  return [...template.matchAll(FIELD)].some(([, field]) => fields.includes(field as NameField));
}

/** A relative path with `/` between folders. Whatever the values are, it cannot climb. */
export function expandTemplate(template: string, values: NameValues): string {
  const fill = (_: string, field: string, digits = '0'): string =>
    String(values[field as NameField] ?? '')
      .replace(/[/\0]/g, '_')
      .padStart(Number(digits), '0');
  return template
    .split(/[/\\]/)
    .map((part) => part.replace(FIELD, fill))
    .map((part) => (/^[. ]*$/.test(part) ? '_' : part))
    .join('/');
}
