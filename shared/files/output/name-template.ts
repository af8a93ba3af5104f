import { UsageError } from '../../base/errors';
import { suggestion } from '../../base/strings/nearest-name';
import { replaceFields, valueOfField } from '../fields/fill';
import { checkPatterns, type FieldUse } from '../fields/find';
import { FIELDS } from '../fields/table';
import type { FieldValues } from '../fields/values';
import { READABLE_EXTENSIONS } from '../formats/formats';

export const DEFAULT_TEMPLATE = '{name}';

const MAX_TEMPLATE_LENGTH = 200;
/** Windows refuses these, and a recipe should work everywhere. */
const FORBIDDEN = /[<>:"|?*\p{Cc}]/u;
const DEVICE = /^(?:con|prn|aux|nul|(?:com|lpt)\d)$/i;

/** Throws a `UsageError` unless the template is well formed and stays inside the destination. */
export function checkTemplate(template: string): void {
  const refuse = (problem: string): never => {
    throw new UsageError(`The name "${template.slice(0, MAX_TEMPLATE_LENGTH)}" ${problem}`);
  };
  if (template.length > MAX_TEMPLATE_LENGTH) {
    refuse(`is longer than ${MAX_TEMPLATE_LENGTH} characters.`);
  }
  checkPatterns(template);
  const filled = replaceFields(template, () => '__');
  for (const [, field = ''] of filled.matchAll(/\{([^{}:]*)(?::\d{1,2})?\}/g)) {
    if (Object.hasOwn(FIELDS, field)) continue;
    refuse(`has an unknown field, {${field}}.${suggestion(field, Object.keys(FIELDS))}`);
  }
  const parts = filled.split(/[/\\]/);
  if (/^([/\\]|[a-z]:)/i.test(filled) || parts.some((part) => /^\.\.[. ]*$/.test(part))) {
    refuse('would lead outside the destination.');
  }
  if (/[{}]/.test(filled)) refuse('has a brace that is not part of a field such as {name}.');
  if (FORBIDDEN.test(filled)) refuse('has a character that is not allowed: < > : " | ? or *.');
  if (parts.some((part) => /^[. ]*$/.test(part))) refuse('has an empty file or folder name.');
}

/** A value as part of a name that every system takes, and that is not hidden. */
function inName(use: FieldUse, values: FieldValues): string {
  const value = valueOfField(use, values);
  // These were legal names where they came from.
  if (use.name === 'name' || use.name === 'ext') return value.replace(/[/\0]/g, '_');
  const [, stem, extension = ''] = /^(.+)\.(\w+)$/s.exec(value) ?? [];
  const isFileName = use.name === 'data' && READABLE_EXTENSIONS.includes(extension.toLowerCase());
  return (
    (isFileName && stem ? stem : value)
      // A slash in a date's pattern is the template's own.
      .replace(FIELDS[use.name].pattern ? /\\/g : /[/\\]/g, '_')
      .replaceAll(':', '-')
      .replace(/\s+/g, ' ')
      .replace(new RegExp(FORBIDDEN, 'gu'), '_')
      .replace(/^\.|\.$/g, '_')
      .replace(DEVICE, '$&_')
  );
}

/** A relative path with `/` between folders. Whatever the values are, it cannot climb. */
export function expandTemplate(template: string, values: FieldValues): string {
  return replaceFields(template.replaceAll('\\', '/'), (use) => inName(use, values))
    .split('/')
    .map((part) => (/^[. ]*$/.test(part) ? '_' : part))
    .join('/');
}
