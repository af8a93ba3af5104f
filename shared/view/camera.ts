import {
  clamp,
  fromEdges,
  intersect,
  rectOf,
  type Point,
  type Rect,
  type Size,
} from '../base/geometry/rect';

/** Everything on the view's side is in device pixels, so zoom 1 is one pixel for one on any screen. */
export interface Camera {
  readonly zoom: number;
  /** Where the picture's top left is in the view. */
  readonly x: number;
  readonly y: number;
}

const MIN_ZOOM = 1 / 512;
const MAX_ZOOM = 128;

const ZOOM_STOPS = [
  ...[512, 256, 128, 64, 32, 16, 12, 8, 6, 4, 3, 2, 1.5].map((divisor) => 1 / divisor),
  ...[1, 1.5, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64, 128],
];

export function centred(picture: Size, view: Size, zoom: number): Camera {
  return {
    zoom,
    x: Math.round((view.width - picture.width * zoom) / 2),
    y: Math.round((view.height - picture.height * zoom) / 2),
  };
}

export function fit(picture: Size, view: Size, margin = 0, maxZoom = MAX_ZOOM): Camera {
  const zoom = Math.min(
    (view.width - 2 * margin) / picture.width,
    (view.height - 2 * margin) / picture.height,
  );
  return centred(picture, view, clamp(zoom, MIN_ZOOM, maxZoom));
}

/** The part of the picture under `pivot` stays there. */
export function zoomAbout(camera: Camera, pivot: Point, wanted: number): Camera {
  const zoom = clamp(wanted, MIN_ZOOM, MAX_ZOOM);
  const held = toPicture(camera, pivot);
  return { zoom, x: pivot.x - held.x * zoom, y: pivot.y - held.y * zoom };
}

export function nextZoom(zoom: number, direction: 'in' | 'out'): number {
  return direction === 'in'
    ? (ZOOM_STOPS.find((stop) => stop > zoom * 1.01) ?? MAX_ZOOM)
    : (ZOOM_STOPS.findLast((stop) => stop < zoom / 1.01) ?? MIN_ZOOM);
}

export function pan(camera: Camera, dx: number, dy: number): Camera {
  return { ...camera, x: camera.x + dx, y: camera.y + dy };
}

/** Stops the picture from being lost: `margin` pixels of it stay in view. */
export function keepInView(camera: Camera, picture: Size, view: Size, margin: number): Camera {
  const limit = (start: number, length: number, room: number): number => {
    const kept = Math.min(margin, length, room);
    return clamp(start, kept - length, room - kept);
  };
  return {
    ...camera,
    x: limit(camera.x, picture.width * camera.zoom, view.width),
    y: limit(camera.y, picture.height * camera.zoom, view.height),
  };
}

export function toPicture({ zoom, x, y }: Camera, point: Point): Point {
  return { x: (point.x - x) / zoom, y: (point.y - y) / zoom };
}

export function toView({ zoom, x, y }: Camera, point: Point): Point {
  return { x: x + point.x * zoom, y: y + point.y * zoom };
}

/** The coarsest pyramid level that still has a pixel for every pixel of the screen. */
export function levelFor(zoom: number): number {
  return Math.max(0, Math.floor(Math.log2(1 / zoom) + 1e-9));
}

/** The pixels of the picture that are in view, if any. */
export function visibleRect(camera: Camera, picture: Size, view: Size): Rect | undefined {
  const start = toPicture(camera, { x: 0, y: 0 });
  const end = toPicture(camera, { x: view.width, y: view.height });
  const seen = fromEdges(
    Math.floor(start.x),
    Math.floor(start.y),
    Math.ceil(end.x),
    Math.ceil(end.y),
  );
  return intersect(seen, rectOf(picture));
}
