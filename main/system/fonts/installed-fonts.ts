import { LRUCache } from 'lru-cache';
import type { Notice } from '@shared/base/notices';
import {
  isMissingFont,
  onlyLettering,
  type Fonts,
  type Lettering,
} from '@shared/imaging/lettering/lettering';
import { BOLD, REGULAR } from '@shared/imaging/lettering/style';
import { installedCatalog } from './catalog';
import type { Typeset } from './typeset';

const DRAWINGS_KEPT = 16;

const drawings = new LRUCache<string, Promise<Typeset>, Lettering>({
  max: DRAWINGS_KEPT,
  // HarfBuzz is loaded only when there is text.
  memoMethod: async (_key, _stale, { context }) => (await import('./typeset')).typeset(context),
});

export function typesetOf(given: Lettering): Promise<Typeset> {
  const lettering = onlyLettering(given);
  return drawings.memo(JSON.stringify(lettering), { context: lettering });
}

/** For the editor, the command line and the library alike. */
export const installedFonts: Fonts = {
  families: async () => (await installedCatalog()).families,
  async family(font) {
    const catalog = await installedCatalog();
    const best = await catalog.candidates({ family: font, weight: REGULAR, italic: false }).next();
    const name = catalog.facesOf(font).length > 0 ? font : (best.value?.listed[0] ?? font);
    // Bold can be made from any face.
    const weights = new Set([...catalog.facesOf(name).map(({ weight }) => weight), BOLD]);
    return { name, weights: [...weights].sort((a, b) => a - b) };
  },
  layout: async (lettering) => (await typesetOf(lettering)).layout,
  draw: async (lettering) => (await typesetOf(lettering)).glyphs(),
};

/** Each once. The system is not asked if there are none. */
export async function missingAmong(fonts: readonly string[]): Promise<string[]> {
  if (fonts.length === 0) return [];
  const catalog = await installedCatalog();
  return [...new Set(fonts)].filter(
    (font) => isMissingFont(font, catalog.families) && catalog.facesOf(font).length === 0,
  );
}

/** `isKept` if the text has a picture of how it looked. */
export function missingFontNotice(fonts: readonly string[], isKept: boolean): Notice {
  const subject =
    fonts.length > 1
      ? `The fonts ${new Intl.ListFormat('en').format(fonts)} are`
      : `The font ${fonts[0]} is`;
  const result = isKept
    ? 'The text looks as it was saved until it is edited.'
    : 'Another stands in.';
  return { code: 'fonts-missing', message: `${subject} not installed. ${result}` };
}
