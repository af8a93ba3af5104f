import { UsageError } from '../../base/errors';
import type { Matrix3 } from '../../base/geometry/matrix';
import type { Size } from '../../base/geometry/rect';
import { endOfPlainValue, parseAssignments } from '../../base/assignments';
import { suggestion } from '../../base/strings/nearest-name';
import { WHERE, type Parameterised } from '../../operations/declaring/operation';
import {
  defaultOf,
  type Parameter,
  type Value,
  type Values,
} from '../../operations/declaring/parameters';
import { readValues } from '../../operations/validation';
import { COMBINE_MODES, listedParts, type CombineMode, type Mask } from './mask';
import { isShape, PART_KINDS, type PartName } from './parts';

/** Each is a pass over the picture. */
const MAX_TERMS = 32;

/** A part as a recipe writes it, such as `subtract radial(x=30%)`. */
export interface Term {
  readonly kind: PartName;
  /** Absent from a refinement. */
  readonly mode: CombineMode | undefined;
  readonly values: Values;
}

export const WRITTEN_PARTS = (Object.keys(PART_KINDS) as PartName[]).filter(
  (kind) => PART_KINDS[kind].parameters,
);

export function declarationOfPart(kind: PartName): Parameterised {
  const { title, parameters = {} } = PART_KINDS[kind];
  return { name: kind, title, parameters };
}

function refusal(problem: string): UsageError {
  return new UsageError(`${WHERE}: ${problem}`);
}

/** Reads parts that are set apart by spaces. Throws a `UsageError`. */
export function parseWhere(text: string): Term[] {
  const terms: Term[] = [];
  let mode: CombineMode | undefined;
  for (let rest = text.trim(); rest !== ''; rest = rest.trimStart()) {
    const written = rest.slice(0, endOfPlainValue(rest, /\s/));
    rest = rest.slice(written.length);
    const [, name = '', given = ''] = /^([a-z-]+)(?:\((.*)\))?$/s.exec(written) ?? [];
    if (!name) throw refusal(`expected a part such as linear(y2=40%) at "${written}".`);
    const word = COMBINE_MODES.find((candidate) => candidate === written);
    const kind = WRITTEN_PARTS.find((candidate) => candidate === name);
    if (!word && !kind) {
      throw refusal(
        `there is no part "${name}".${suggestion(name, [...WRITTEN_PARTS, ...COMBINE_MODES])}`,
      );
    }
    if (mode && !(kind && isShape({ kind })))
      throw refusal(`"${mode}" cannot come before "${name}".`);
    if (kind) {
      const values = readValues(declarationOfPart(kind), parseAssignments(kind, given));
      terms.push({ kind, mode: isShape({ kind }) ? (mode ?? 'add') : undefined, values });
    }
    mode = word;
    if (terms.length > MAX_TERMS) throw refusal(`it can have at most ${MAX_TERMS} parts.`);
  }
  if (mode) throw refusal(`"${mode}" needs a part after it.`);
  if (!terms[0]?.mode)
    throw refusal('it must begin with a shape or a range, such as linear(y2=40%).');
  return terms;
}

function writtenValue(parameter: Parameter, value: Value, size: Size): string | undefined {
  const text =
    typeof value !== 'number'
      ? String(value)
      : parameter.type === 'length'
        ? `${Number(((100 * value) / size[parameter.of]).toFixed(3))}%`
        : String(Number(value.toFixed(4)));
  return text === String(defaultOf(parameter)) ? undefined : text;
}

/**
 * The mask as a recipe writes it, in shares of the picture. `matrix` leads to the pixels of that
 * picture. Undefined if a part of it was drawn around something that only this picture has.
 */
export function whereOfMask(mask: Mask, matrix: Matrix3, size: Size): string | undefined {
  const words: string[] = [];
  for (const listed of listedParts(mask, matrix)) {
    if (listed.part.kind === 'paint') return undefined;
    const { kind } = listed.part;
    const { parameters = {} } = PART_KINDS[kind];
    const part: Values | undefined = PART_KINDS[kind].carried?.(
      listed.part,
      listed.matrix,
    ) as never;
    if (!part) return undefined;
    const given = Object.entries(parameters).flatMap(([name, parameter]) => {
      const text = writtenValue(parameter, part[name] ?? 0, size);
      return text === undefined ? [] : `${name}=${text}`;
    });
    if (isShape(listed.part) && listed.part.mode !== 'add') words.push(listed.part.mode);
    words.push(given.length > 0 ? `${kind}(${given.join(',')})` : kind);
  }
  const text = words.join(' ');
  try {
    return baseOfTerms(parseWhere(text)) === innermostBase(mask) ? text : undefined;
  } catch (error) {
    // A handle can be dragged further off the picture than a recipe may say.
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}

/** To subtract or to intersect first is to begin from the whole picture. */
export function baseOfTerms([first]: readonly Term[]): number {
  return first?.mode === 'add' ? 0 : 1;
}

function innermostBase({ base, parts }: Mask): number {
  const placed = parts.findLast((part) => part.kind === 'placed');
  return placed ? innermostBase(placed.mask) : base;
}
