import type { Operation } from './declaring/operation';
import { defaultOf, isRequired, type Parameter } from './declaring/parameters';
import { describeLegalValues } from './validation';

/** What a parameter means, takes and defaults to, for help and reference pages. */
export function describeParameter(parameter: Parameter): string {
  const fallback = defaultOf(parameter);
  const absent = isRequired(parameter) ? 'Required.' : 'Optional.';
  const ending = fallback === undefined ? absent : `Default: ${String(fallback)}.`;
  return `${parameter.description} Takes ${describeLegalValues(parameter)}. ${ending}`;
}

/** The declaration as plain data. */
export function declarationOf({ name, title, group, summary, parameters }: Operation): object {
  const described = Object.entries(parameters).map(([key, parameter]) => ({
    name: key,
    ...parameter,
    required: isRequired(parameter),
  }));
  return { name, title, group, summary, parameters: described };
}
