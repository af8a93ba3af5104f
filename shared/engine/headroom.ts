import holdingCode from '@shaders/passes/clip-holding-hue.wgsl?raw';
import copyCode from '@shaders/passes/copy.wgsl?raw';
import { pass, type Picture } from './picture';

export function withoutHeadroom(picture: Picture): Picture {
  return picture.headroom ? { ...picture, headroom: undefined } : picture;
}

/**
 * Runs the passes of `change` on all the light of `input`, with nothing clipped between them.
 * The result is clipped like any picture, and has the rest as its headroom.
 */
export function usingHeadroom(
  input: Picture,
  change: (input: Picture) => Picture,
  holdsHues = false,
): Picture {
  if (input.depth === 'f32') return change(input);
  const opened = { ...input, headroom: input.headroom ?? input };
  const changed = change(opened);
  if (changed === opened) return input;
  const { headroom } = changed;
  if (!headroom) return changed;
  const code = holdsHues ? holdingCode : copyCode;
  const clipped = pass({ kernel: { code }, inputs: { source: headroom }, result: 'computed' });
  return { ...clipped, headroom };
}
