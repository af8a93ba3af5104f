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

export function resizeBox(open: OpenDocument, { box }: Crop, place: Point): HandleDrag {
  const hasRatio = cropSession.presetFor(open) !== 'free';
  return {
    move(position, { shiftKey, altKey }) {
      const proportional = shiftKey || hasRatio;
      const { about, factor } = stretchTo(box, place, wholePoint(position), {
        proportional,
        fromCentre: altKey,
      });
      const positive = { x: Math.max(factor.x, 0), y: Math.max(factor.y, 0) };
      const { x, y } = transformedBounds(stretchMatrix({ about, factor: positive }), box);
      const size = wholePoint({ x: box.width * positive.x, y: box.height * positive.y });
      cropSession.changeBox(open, box, { x, y, width: size.x, height: size.y }, proportional);
    },
    cancel: () => cropSession.changeBox(open, box, box),
  };
}

export function moveBox(open: OpenDocument, { box }: Crop, start: ToolPointer): ToolDrag {
  return {
    move({ position: { x, y } }) {
      const moved = translate(box, x - start.position.x, y - start.position.y);
      cropSession.changeBox(open, box, moved);
    },
    cancel: () => cropSession.changeBox(open, box, box),
  };
}

export function drawBox(open: OpenDocument, crop: Crop, start: ToolPointer): ToolDrag {
  const { canvas } = crop;
  const origin = wholePoint({
    x: clamp(start.position.x, canvas.x, canvas.x + canvas.width),
    y: clamp(start.position.y, canvas.y, canvas.y + canvas.height),
  });
  const aspect = cropSession.aspectFor(open);
  return {
    move(pointer) {
      const [across, down] = [pointer.position.x - origin.x, pointer.position.y - origin.y];
      const from = (width: number, height: number): Rect => ({
        x: across < 0 ? origin.x - width : origin.x,
        y: down < 0 ? origin.y - height : origin.y,
        width,
        height,
      });
      if (!isDrag(start, pointer) || !fitsPicture({ ...crop, box: from(1, 1) })) return;
      const side = (length: number): number => Math.max(1, Math.round(Math.abs(length)));
      const size = withAspect({ width: side(across), height: side(down) }, aspect, 'around');
      cropSession.changeBox(open, from(1, 1), from(size.width, size.height), aspect !== undefined);
    },
    cancel: () => cropSession.changeBox(open, crop.box, crop.box),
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
