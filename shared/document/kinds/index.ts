import { blank } from './blank';
import { fill } from './fill';
import { image } from './image';
import { shape } from './shape';
import { text } from './text';

/** By `kind`. See "Adding a layer kind" in docs/architecture.md. */
export const CONTENT_KINDS = { image, blank, fill, text, shape };

export type ContentLayer = Parameters<
  (typeof CONTENT_KINDS)[keyof typeof CONTENT_KINDS]['assets']
>[0];
