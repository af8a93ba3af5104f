import eachPixelCode from '@shaders/kernels/each-pixel.wgsl?raw';
import surroundingCode from '@shaders/kernels/user-kernel.wgsl?raw';
import { colorInSpace, type Rgba } from '../../pixels/color/css-color';
import { ints, type Kernel, type Uniform } from '../../engine/kernel';
import { pass, type Input, type Picture } from '../../engine/picture';
import { prefixNames } from '../../engine/wgsl-names';
import { grow, translate, type Point, type Size } from '../../base/geometry/rect';
import type { UserKernel } from './user-kernel';

/** A kernel that reads more than this square holds has loops whose turns say so. */
const WIDEST_COUNTED_REACH = 64;
const NO_SECOND = 'fn second_input(at: vec2i) -> vec4f { return vec4f(); }';
const PRIVATE_VARIABLE = /\bvar\s*<\s*private\s*>\s*([^\s:=]+)\s*(?::([^=;]+))?(?:=([^;]+))?;/g;

/** A kernel with its values and its pictures, at one level of the pyramid. */
export interface KernelCall {
  readonly kernel: UserKernel;
  readonly values: Readonly<Record<string, unknown>>;
  readonly first: Picture;
  readonly second: Picture | undefined;
  readonly level: number;
  readonly fullSize: Size;
}

/** The user's code with `own_` before each of its names, and before the three that it is given. */
export function ownCode({ code }: UserKernel): string {
  // One invocation makes several pixels, and none of them may depend on which came before.
  const resets = [...code.matchAll(PRIVATE_VARIABLE)].map(
    ([, name, type, value]) => `${name} = ${value ?? `${type}()`};`,
  );
  const whole = `${code}\nfn reset_private_variables() { ${resets.join(' ')} }`;
  const renamed = prefixNames(`${whole}\nfn source fn second fn size`, 'own_');
  return renamed.slice(0, renamed.lastIndexOf('\n'));
}

export function ownUniforms({ kernel, values, first }: KernelCall): Record<string, Uniform> {
  return Object.fromEntries(
    kernel.parameters.map(({ name, parameter }): [string, Uniform] => {
      const value = values[name];
      if (parameter.type === 'color') return [name, colorInSpace(value as Rgba, first.space)];
      if (parameter.type === 'boolean') return [name, value === true];
      return [name, parameter.integer ? ints(Number(value)) : Number(value)];
    }),
  );
}

/** Gives a kernel `run_kernel(at)`, when it stands beside the user's own code. */
export function surroundingKernel(call: KernelCall): Kernel {
  const { kernel, level, fullSize } = call;
  const params = {
    ...ownUniforms(call),
    _reach: ints(kernel.reach),
    _level: ints(level),
    _size: ints(fullSize.width, fullSize.height),
  };
  return { code: surroundingCode + (call.second ? '' : NO_SECOND), params };
}

/** `origin` is where the output's top left lies in the pictures. */
export function kernelInputs(call: KernelCall, origin: Point): Record<string, Input> {
  const { kernel, first, second, level } = call;
  const margin = Math.ceil(kernel.reach / 2 ** level);
  const input = (picture: Picture): Input => ({
    picture,
    needs: (rect) => [grow(translate(rect, origin.x, origin.y), margin)],
    // It may read all that is in reach. If it proves quicker, its dispatches grow.
    taps: (2 * Math.min(margin, WIDEST_COUNTED_REACH) + 1) ** 2,
  });
  return { first_input: input(first), ...(second && { second_input: input(second) }) };
}

/** The kernel must have passed `compileKernel`, which is what keeps it to its own names. */
export function kernelPass(call: KernelCall, loopTurns = 0): Picture {
  return pass({
    kernel: [{ code: ownCode(call.kernel) }, surroundingKernel(call), { code: eachPixelCode }],
    inputs: kernelInputs(call, { x: 0, y: 0 }),
    result: 'computed',
    opaque: false,
    effort: 1 + loopTurns,
  });
}
