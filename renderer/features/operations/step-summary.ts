import { capitalised } from '@shared/base/strings/capitalised';
import { isAnimated } from '@shared/operations/declaring/keyframes';
import { applies, defaultOf, isReference } from '@shared/operations/declaring/parameters';
import type { Parameter, Value } from '@shared/operations/declaring/parameters';
import { operationNamed } from '@shared/operations/registry';
import { withDefaults } from '@shared/operations/validation';
import type { OperationStep } from '@shared/document/step';
import { valuesWithFields } from '@shared/files/fields/fill-edit';
import { formatNumber } from '../../ui/numbers';
import { labelOf } from '../../ui/words';

/** Lower case, for the middle of a list, unless it is a letter or an abbreviation. */
function running(label: string): string {
  return /^\p{Lu}\p{Ll}/u.test(label) ? label.charAt(0).toLowerCase() + label.slice(1) : label;
}

function quantity(parameter: Parameter, value: number): string {
  const { unit = '', min = 0 } =
    parameter.type === 'number' || parameter.type === 'length' ? parameter : {};
  const shifts = min < 0 && defaultOf(parameter) === 0 && parameter.type === 'number';
  const sign = value < 0 ? '−' : shifts && value > 0 ? '+' : '';
  return `${sign}${formatNumber(Math.abs(value))}${/^\w/.test(unit) ? ' ' : ''}${unit}`;
}

function describe(parameter: Parameter, value: Value): string | undefined {
  const label = running(parameter.label);
  if (isAnimated(value)) return `animated ${label}`;
  if (typeof value === 'number') return `${label} ${quantity(parameter, value)}`;
  if (typeof value === 'boolean') return value ? label : `no ${label}`;
  switch (parameter.type) {
    case 'curve':
      return `${label} curve`;
    case 'gradient':
      return undefined;
    case 'choice':
      if (!parameter.choices.includes(value)) return `${label}: ${value}`;
      return `${label}: ${running(parameter.labels?.[value] ?? labelOf(value))}`;
    case 'text':
      return parameter.multiline ? `“${value}”` : `${label} ${value}`;
    default:
      return `${label} ${value}`;
  }
}

/** What a step does, in a few words: the operation's own, or else the settings that were changed. */
export function summariseStep(step: OperationStep, nameOf: (reference: string) => string): string {
  const operation = operationNamed(step.op);
  const values = withDefaults(operation, step.values);
  const varies =
    Object.values(values).some(isAnimated) ||
    Object.keys(valuesWithFields(step.op, values)).length > 0;
  const outline = varies ? undefined : operation.outline?.(values);
  if (outline !== undefined) return outline;

  const settings = Object.entries(operation.parameters).flatMap(([name, parameter]) => {
    const value = values[name];
    return value !== undefined && applies(parameter, values) ? { parameter, value } : [];
  });
  const changed = settings.filter(({ parameter, value }) => value !== defaultOf(parameter));
  const main = settings.slice(0, 1).filter(({ value }) => typeof value === 'number' && value !== 0);
  const shown = changed.length > 0 ? changed : main;
  const text = shown
    .flatMap(({ parameter, value }) =>
      isReference(parameter) ? nameOf(String(value)) : (describe(parameter, value) ?? []),
    )
    .join(', ');
  return shown[0] && isReference(shown[0].parameter) ? text : capitalised(text);
}
