import { fitsPicture, straighteningAngle, type Crop } from '@shared/editing/cropping';
import { transformedBounds } from '@shared/base/geometry/affine';
import { withAspect } from '@shared/base/geometry/aspect';
import { clamp, translate, wholePoint, type Point, type Rect } from '@shared/base/geometry/rect';
import { stretchMatrix, stretchTo } from '@shared/base/geometry/stretch';
import type { OpenDocument } from '../../../editor/open-document.svelte';
import { isDrag } from '../pointers';
import type { ToolDrag, ToolPointer } from '../tool';
import type { HandleDrag } from '../overlay/handles';
import { cropSession } from './crop-session.svelte';

export function resizeFrame(open: OpenDocument, { frame }: Crop, place: Point): HandleDrag {
  return {
    move(position, { shiftKey, altKey }) {
      const proportional = shiftKey || cropSession.preset !== 'free';
      const { about, factor } = stretchTo(frame, place, wholePoint(position), {
        proportional,
        fromCentre: altKey,
      });
      const positive = { x: Math.max(factor.x, 0), y: Math.max(factor.y, 0) };
      const { x, y } = transformedBounds(stretchMatrix({ about, factor: positive }), frame);
      const size = wholePoint({ x: frame.width * positive.x, y: frame.height * positive.y });
      cropSession.reframe(open, frame, { x, y, width: size.x, height: size.y }, proportional);
    },
    cancel: () => cropSession.reframe(open, frame, frame),
  };
}

export function moveFrame(open: OpenDocument, { frame }: Crop, start: ToolPointer): ToolDrag {
  return {
    move({ position: { x, y } }) {
      const moved = translate(frame, x - start.position.x, y - start.position.y);
      cropSession.reframe(open, frame, moved);
    },
    cancel: () => cropSession.reframe(open, frame, frame),
  };
}

export function drawFrame(open: OpenDocument, crop: Crop, start: ToolPointer): ToolDrag {
  const { canvas } = crop;
  const origin = wholePoint({
    x: clamp(start.position.x, canvas.x, canvas.x + canvas.width),
    y: clamp(start.position.y, canvas.y, canvas.y + canvas.height),
  });
  const aspect = cropSession.aspectOf(canvas);
  return {
    move(pointer) {
      const [across, down] = [pointer.position.x - origin.x, pointer.position.y - origin.y];
      const from = (width: number, height: number): Rect => ({
        x: across < 0 ? origin.x - width : origin.x,
        y: down < 0 ? origin.y - height : origin.y,
        width,
        height,
      });
      if (!isDrag(start, pointer) || !fitsPicture({ ...crop, frame: from(1, 1) })) return;
      const side = (length: number): number => Math.max(1, Math.round(Math.abs(length)));
      const size = withAspect({ width: side(across), height: side(down) }, aspect, 'around');
      cropSession.reframe(open, from(1, 1), from(size.width, size.height), aspect !== undefined);
    },
    cancel: () => cropSession.reframe(open, crop.frame, crop.frame),
  };
}

export function drawLevel(open: OpenDocument, { angle }: Crop, start: ToolPointer): ToolDrag {
  return {
    move: ({ position }) => (cropSession.line = [start.position, position]),
    end(pointer) {
      cropSession.line = undefined;
      if (!isDrag(start, pointer)) return;
      const { x, y } = pointer.position;
      cropSession.levelling = false;
      cropSession.turn(
        open,
        angle + straighteningAngle(x - start.position.x, y - start.position.y),
      );
    },
    cancel: () => (cropSession.line = undefined),
  };
}
