import { blank } from './blank';
import { fill } from './fill';
import { highlight } from './highlight';
import { image } from './image';
import { marker } from './marker';
import { path } from './path';
import { redaction } from './redaction';
import { shape } from './shape';
import { text } from './text';

/** By `kind`. See "Adding a layer kind" in docs/architecture.md. */
export const CONTENT_KINDS = {
  image,
  blank,
  fill,
  text,
  shape,
  path,
  marker,
  highlight,
  redaction,
};

export type ContentLayer = Parameters<
  (typeof CONTENT_KINDS)[keyof typeof CONTENT_KINDS]['assets']
>[0];
