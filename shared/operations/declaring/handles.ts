import { capitalised } from '../../base/strings/capitalised';
import { bearing } from '../../base/geometry/angle';
import type { Anchor } from '../../base/geometry/anchor';
import type { Point, Rect, Size } from '../../base/geometry/rect';
import type { Value } from './parameters';

/** Every point here is counted from the top left of the operation's output, at full size. */
export interface HandleContext<Analysis> {
  readonly input: Size;
  /** Relative to the input's top left. */
  readonly output: Rect;
  readonly analysis: Analysis;
  /** A circle that is well within the user's view. */
  readonly sight: { readonly middle: Point; readonly radius: number };
}

export interface HandleMove {
  /** Lengths are in pixels. Undefined resets a parameter. */
  readonly values: Readonly<Record<string, Value | undefined>>;
  /** For a picture that would slide from under the pointer: only this moves until the release. */
  readonly outline?: readonly Point[];
}

export interface Grip {
  /** What the user calls it, such as "Top left corner". */
  readonly name: string;
  /** What a drag of it is called in the history. */
  readonly action: string;
  readonly at: Point;
  /** Undefined where it cannot go. */
  movedTo(point: Point): HandleMove | undefined;
}

/** What is drawn on the canvas while an operation's step is selected. */
export interface HandleSet {
  /** Each is closed. */
  readonly outlines: readonly (readonly Point[])[];
  readonly grips: readonly Grip[];
}

/** For a grip on the outline of a box. */
export function gripName(place: Anchor): string {
  const words = place.includes('-') ? `${place.replace('-', ' ')} corner` : `${place} edge`;
  return capitalised(words);
}

/** A grip that turns about `middle`. It stands at `at` while the parameter `angle` has this value. */
export function angleGrip(middle: Point, at: Point, angle: number): Grip {
  return {
    name: 'Angle handle',
    action: 'Change Angle',
    at,
    movedTo(point) {
      const turned = angle + bearing(middle, point) - bearing(middle, at);
      const least = turned - 360 * Math.round(turned / 360);
      return { values: { angle: Math.round(least * 10) / 10 + 0 } };
    },
  };
}
