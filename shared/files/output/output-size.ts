import { z } from 'zod';
import type { Size } from '../../base/geometry/rect';
import { sameData } from '../../base/same-data';
import type { Edit } from '../../operations/declaring/operation';
import type { Values } from '../../operations/declaring/parameters';
import { resize } from '../../operations/geometry/resize';
import { withDefaults } from '../../operations/validation';
import { MAX_SIDE } from '../../pixels/pixels';

export const MAX_PERCENT = 1000;

type Measure = 'width' | 'height' | 'percent';

interface SizeRule {
  readonly label: string;
  /** The numbers that it asks for, each with the name of its field. */
  readonly measures: Readonly<Partial<Record<Measure, string>>>;
  /** It is chosen for a size that every file has, so small pictures are enlarged at first. */
  readonly exact?: true;
  values(size: Readonly<Record<Measure, number>>): Values;
}

const BOTH = { width: 'Width', height: 'Height' };

/** The ways to give an output a size. Each is a `resize`, and the first that fits one stands for it. */
export const SIZE_RULES = {
  longest: {
    label: 'Longest side',
    measures: { width: 'Longest side' },
    values: ({ width }) => ({ width, height: width }),
  },
  width: { label: 'Width', measures: { width: 'Width' }, values: ({ width }) => ({ width }) },
  height: { label: 'Height', measures: { height: 'Height' }, values: ({ height }) => ({ height }) },
  within: {
    label: 'Fit within',
    measures: BOTH,
    values: ({ width, height }) => ({ width, height }),
  },
  cover: {
    label: 'Fill and crop',
    measures: BOTH,
    exact: true,
    values: ({ width, height }) => ({ width, height, fit: 'cover' }),
  },
  percent: {
    label: 'Percentage',
    measures: { percent: 'Percentage' },
    values: ({ percent }) => ({ width: `${percent}%` }),
  },
} as const satisfies Record<string, SizeRule>;

export type SizeRuleName = keyof typeof SIZE_RULES;
export const SIZE_RULE_NAMES = Object.keys(SIZE_RULES) as SizeRuleName[];

const side = z.int().min(1).max(MAX_SIDE);

/** It has every number, so that one which was typed is still there after a look at another rule. */
export const outputSizeSchema = z.object({
  rule: z.enum(SIZE_RULE_NAMES),
  width: side,
  height: side,
  percent: z.number().positive().max(MAX_PERCENT),
  enlarge: z.boolean(),
});
export type OutputSize = Readonly<z.output<typeof outputSizeSchema>>;

const USUAL = { width: 1920, height: 1080, percent: 50 };

export function ruleOf({ rule }: Pick<OutputSize, 'rule'>): SizeRule {
  return SIZE_RULES[rule];
}

/** `from` is the size so far, or else that of the picture, if there is one. */
export function sizeByRule(rule: SizeRuleName, from?: OutputSize | Size): OutputSize {
  const { width, height, percent } = { ...USUAL, ...from };
  const isPicture = from !== undefined && !('rule' in from);
  return {
    ...{ rule, height, percent },
    width: rule === 'longest' && isPicture ? Math.max(width, height) : width,
    enlarge: ruleOf({ rule }).exact === true,
  };
}

export function resizeFor(size: OutputSize): Edit {
  const enlarge = size.rule === 'percent' ? size.percent > 100 : size.enlarge;
  return { op: resize.name, values: { ...ruleOf(size).values(size), ...(enlarge && { enlarge }) } };
}

/** Undefined unless the edit is a `resize` that some rule says all of. */
export function sizeOfEdit({ op, values }: Edit): OutputSize | undefined {
  if (op !== resize.name) return undefined;
  const { width, height, enlarge } = values;
  const measures = {
    width: typeof width === 'number' ? width : USUAL.width,
    height: typeof height === 'number' ? height : USUAL.height,
    percent: typeof width === 'string' ? parseFloat(width) : USUAL.percent,
  };
  return SIZE_RULE_NAMES.map((rule) => ({ rule, ...measures, enlarge: enlarge === true })).find(
    (size) =>
      outputSizeSchema.safeParse(size).success &&
      sameData(withDefaults(resize, resizeFor(size).values), withDefaults(resize, values)),
  );
}
