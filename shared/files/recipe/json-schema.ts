import { z } from 'zod';
import { READ_OPTIONS } from '../formats/read-options';
import type { Option, OptionTable } from '../options/declaration';
import { schemaOf } from '../options/schemas';
import { helpOf } from '../options/wording';
import { OUTPUT_OPTIONS } from '../output/options';
import { WHERE, type Operation } from '../../operations/declaring/operation';
import { defaultOf, isRequired, type Parameter } from '../../operations/declaring/parameters';
import { OPERATIONS } from '../../operations/registry';
import { animatedSchema } from '../../operations/validation';
import { DATA_OPTIONS } from './options';
import { RECIPE_LIMITS, RECIPE_VERSION } from './recipe';

type Schema = Record<string, unknown>;

const DRAFT = { target: 'draft-7' } as const;

function definition(name: string): Schema {
  return { $ref: `#/definitions/${name}` };
}

function closedObject(properties: Schema, required: string[] = []): Schema {
  return { type: 'object', properties, required, additionalProperties: false };
}

function valuesOf(parameter: Parameter): Schema {
  const field = definition('field');
  if (parameter.type === 'choice') return { anyOf: [{ enum: parameter.choices }, field] };
  if (parameter.type === 'boolean') return { anyOf: [{ type: 'boolean' }, field] };
  if (parameter.type !== 'number' && parameter.type !== 'length') return { type: 'string' };
  const isLength = parameter.type === 'length';
  const number = {
    type: isLength || parameter.integer ? 'integer' : 'number',
    ...(Number.isFinite(parameter.min) && { minimum: parameter.min }),
    ...(Number.isFinite(parameter.max) && { maximum: parameter.max }),
  };
  return {
    anyOf: [number, ...(isLength ? [definition('percentage')] : []), definition('animated'), field],
  };
}

function operationSchema({ name, summary, parameters, extension, mapping }: Operation): Schema {
  const entries = Object.entries(parameters);
  const properties = entries.map(([key, parameter]) => [
    key,
    { description: parameter.description, default: defaultOf(parameter), ...valuesOf(parameter) },
  ]);
  const required = entries.filter(([, parameter]) => isRequired(parameter)).map(([key]) => key);
  return {
    description: summary,
    ...closedObject(
      {
        op: { const: name },
        ...Object.fromEntries(properties),
        ...(!mapping && { [WHERE]: definition(WHERE) }),
      },
      ['op', ...required],
    ),
    additionalProperties: extension !== undefined,
  };
}

function optionSchema(option: Option): Schema {
  const values =
    option.type === 'notation' && option.jsonType
      ? { type: option.jsonType }
      : z.toJSONSchema(schemaOf(option), DRAFT);
  return { description: helpOf(option), ...values, $schema: undefined };
}

export function optionSchemas(table: OptionTable): Schema {
  return Object.fromEntries(
    Object.entries(table).map(([name, option]) => [name, optionSchema(option)]),
  );
}

function outputSchema(): Schema {
  return closedObject({
    name: { type: 'string', description: 'A name template, such as {name}-small.' },
    operations: definition('operations'),
    ...optionSchemas(OUTPUT_OPTIONS),
  });
}

/** The published schema, for editors to complete and check recipes with. */
export function recipeJsonSchema(): Schema {
  const { $schema, ...animated } = z.toJSONSchema(animatedSchema, DRAFT);
  const text = { type: 'string' };
  const properties = {
    $schema: text,
    version: { const: RECIPE_VERSION },
    name: text,
    description: text,
    ...optionSchemas(READ_OPTIONS),
    ...optionSchemas(DATA_OPTIONS),
    operations: definition('operations'),
    outputs: { type: 'array', maxItems: RECIPE_LIMITS.outputs, items: outputSchema() },
  };
  return {
    $schema,
    title: 'Lozenge recipe',
    ...closedObject(properties, ['version']),
    definitions: {
      field: { ...text, pattern: String.raw`\{.+\}` },
      percentage: { ...text, pattern: String.raw`^[-+]?[\d.]+ ?%$` },
      animated: { anyOf: [animated, { ...text, pattern: String.raw`^[-+\d.eE]+\.\.[-+\d.eE]+$` }] },
      [WHERE]: {
        ...text,
        description:
          'Limits the operation to a mask, such as linear(y2=40%) intersect luminance(low=0.6).',
      },
      operations: {
        type: 'array',
        maxItems: RECIPE_LIMITS.operations,
        items: { oneOf: OPERATIONS.map(operationSchema) },
      },
    },
  };
}
