import { isAnimated } from '@shared/operations/declaring/keyframes';
import {
  defaultOf,
  isReference,
  type Parameter,
  type Value,
} from '@shared/operations/declaring/parameters';
import { operationNamed } from '@shared/operations/registry';
import type { OperationStep } from '@shared/document/step';
import { formatNumber } from '../../ui/numbers';
import { labelOf } from '../../ui/words';

function describe(parameter: Parameter, value: Value): string | undefined {
  if (isAnimated(value)) return `${parameter.label} animated`;
  if (typeof value === 'number') return `${parameter.label} ${formatNumber(value)}`;
  if (typeof value !== 'string') return value === true ? parameter.label : undefined;
  if (parameter.type === 'curve' || parameter.type === 'gradient') return undefined;
  if (parameter.type === 'length') return `${parameter.label} ${value}`;
  return parameter.type === 'choice' ? labelOf(value) : value;
}

/** The settings that were changed, in a few words. With none, the main one, unless that does nothing. */
export function summariseStep(
  { op, values }: OperationStep,
  nameOf: (reference: string) => string,
): string {
  const settings = Object.entries(operationNamed(op).parameters).map(([name, parameter]) => ({
    parameter,
    value: values[name] ?? defaultOf(parameter),
  }));
  const changed = settings.filter(({ parameter, value }) => value !== defaultOf(parameter));
  const main = settings.slice(0, 1).filter(({ value }) => value !== 0);
  return (changed.length > 0 ? changed : main)
    .flatMap(({ parameter, value }) => {
      if (value === undefined) return [];
      return isReference(parameter) ? nameOf(String(value)) : (describe(parameter, value) ?? []);
    })
    .join(' · ');
}
