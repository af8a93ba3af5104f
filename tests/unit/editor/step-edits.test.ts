import { newStep } from '@renderer/features/operations/new-step';
import { searchOperations } from '@renderer/features/operations/operation-search';
import { setAtMoment, withKeyframeMoved, withoutKeyframe } from '@shared/document/keyframe-edits';
import { withValue } from '@shared/document/step-edits';
import { UserError } from '@shared/base/errors';
import { operationNamed, OPERATIONS } from '@shared/operations/registry';
import { readEdit } from '@shared/files/recipe/read-edit';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stepOf } from '../../support/documents';

const chooseFile = async () => 'file';

describe('a new step', () => {
  test.each(OPERATIONS)('of $name is legal, with or without a size', async (operation) => {
    for (const size of [undefined, { width: 1, height: 1 }, { width: 640, height: 480 }]) {
      const { op, values } = await newStep(operation, chooseFile, size);
      expect(readEdit(op, values).values).toEqual(values);
    }
  });

  test('is not made if the user backs out of choosing its file', async () => {
    expect(await newStep(operationNamed('inset'), async () => undefined)).toBeUndefined();
  });
});

describe('setting a value', () => {
  const inset = (values) => stepOf({ op: 'inset', source: 'logo', ...values });

  test.each([
    [{ scale: 2 }, 'width', 10],
    [{ width: 10 }, 'scale', 2],
    [{ opacity: 0.5 }, 'mode', 'replace'],
    [{ mode: 'replace' }, 'opacity', 0.5],
  ])('makes %o give way to %s', (before, name, value) => {
    expect(withValue(inset({ ...before, x: 3 }), name, value).values).toEqual({
      source: 'logo',
      x: 3,
      [name]: value,
    });
  });

  test('says why a value is refused', () => {
    expect(() => withValue(inset(), 'opacity', 2)).toThrow('Opacity must be a number from 0 to 1.');
    const levels = stepOf({ op: 'levels', white: 0.5 });
    expect(() => withValue(levels, 'black', 0.9)).toThrow('must not be above the white point');
  });

  test('to what it already is changes nothing', () => {
    const step = inset();
    expect(withValue(step, 'x', 0)).toBe(step);
  });

  test('never leaves a step illegal', async () => {
    const value = fc.constantFrom(
      undefined,
      -1,
      0,
      0.5,
      1,
      2,
      300,
      '50%',
      true,
      'red',
      'replace',
      'pad',
    );
    const changes = fc.array(fc.tuple(fc.nat(), value), { maxLength: 12 });
    const staysLegal = async (operation, sequence) => {
      const names = Object.keys(operation.parameters);
      let step = await newStep(operation, chooseFile);
      for (const [index, given] of names.length > 0 ? sequence : []) {
        try {
          step = withValue(step, names[index % names.length], given);
        } catch (error) {
          expect(error).toBeInstanceOf(UserError);
        }
        expect(readEdit(step.op, step.values).values).toEqual(step.values);
      }
    };
    await fc.assert(fc.asyncProperty(fc.constantFrom(...OPERATIONS), changes, staysLegal), {
      seed: 1,
      numRuns: 300,
    });
  });
});

describe('keyframes', () => {
  const start = { frame: 0, value: 1, easing: 'hold' };
  const end = { frame: 9, value: 5 };
  const at = (frame) => ({ frame, frames: 10 });

  test('are set only on a value that is animated, and keep their easing', () => {
    expect(setAtMoment(1, 7, at(4))).toBe(7);
    expect(setAtMoment({ keyframes: [start, end] }, 7, at(0)).keyframes).toEqual([
      { ...start, value: 7 },
      end,
    ]);
    expect(setAtMoment({ from: 1, to: 5 }, 7, at(4)).keyframes).toEqual([
      { frame: 0, value: 1 },
      { frame: 4, value: 7 },
      end,
    ]);
  });

  test('stay in order when moved, and replace one that they land on', () => {
    expect(withKeyframeMoved([start, end], start, 12).keyframes).toEqual([
      end,
      { ...start, frame: 12 },
    ]);
    expect(withKeyframeMoved([start, end], end, 0).keyframes).toEqual([{ frame: 0, value: 5 }]);
  });

  test('leave a plain number when the last one goes', () => {
    expect(withoutKeyframe([start, end], start)).toEqual({ keyframes: [end] });
    expect(withoutKeyframe([end], end)).toBe(5);
  });
});

describe('searching for an operation', () => {
  const found = (query) =>
    searchOperations(OPERATIONS, query).flatMap(({ operations }) =>
      operations.map(({ name }) => name),
    );

  test('lists everything, by group, until something is typed', () => {
    expect(found('')).toHaveLength(OPERATIONS.length);
    expect(searchOperations(OPERATIONS, ' ')[0].heading).toBe('Geometry');
  });

  test.each([
    ['BLUR', 'blur'],
    ['colours rot', 'color-rotate'],
    ['color-rot', 'color-rotate'],
    ['logo', 'inset'],
    ['(.*', undefined],
  ])('for "%s" puts %s first', (query, name) => {
    expect(found(query)[0]).toBe(name);
  });
});
