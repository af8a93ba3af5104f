import { z } from 'zod';
import { FORMATS } from '../formats/table';
import type { Option } from '../options/declaration';

const LARGEST = FORMATS.ico.maxSide;

/** What browsers and Windows ask an icon for. */
export const SMALL_ICONS: readonly number[] = [16, 32, 48];

export const ICON_SIZES = {
  type: 'notation',
  label: 'Icon sizes',
  description: 'The sides of the square pictures in an ICO, such as 16,32,48.',
  byDefault: `its own up to ${LARGEST}, and ${SMALL_ICONS.join(',')}`,
  blank: 'Automatic',
  see: '[Icons](websites.md#icons)',
  argument: 'SIDES',
  legal: `a list of sides from 1 to ${LARGEST}, such as 16,32,48`,
  schema: z.array(z.int().min(1).max(LARGEST)).min(1).max(32),
  parse: (text: string): number[] =>
    text
      .split(/[\s,;]+/)
      .filter(Boolean)
      .map((size) => Number(size.replace(/^(\d+)(?:[x×]\1)?(?:px)?$/, '$1'))),
} as const satisfies Option;
