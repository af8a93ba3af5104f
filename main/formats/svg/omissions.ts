import type { Notice } from '@shared/base/notices';

const NAMES_SHOWN = 3;
const MAX_NAME = 60;

const SENTENCES = {
  links: 'The drawing links to other files, which are not loaded',
  scripts: 'The drawing’s scripts are not run',
  animation: 'The drawing is animated, and is shown without its animation',
  fonts: 'The drawing’s web fonts are not loaded, so installed fonts stand in',
  html: 'The HTML in the drawing (foreignObject) is drawn as simple text and boxes, so its layout may differ',
  pictures: 'Pictures embedded in the drawing could not be drawn',
  features: 'These parts of the drawing could not be drawn',
} as const;

/** What a browser would show of a drawing, and Lozenge does not. */
export class Omissions {
  readonly #found = new Map<keyof typeof SENTENCES, Set<string>>();

  add(kind: keyof typeof SENTENCES, name?: string): void {
    const names = this.#found.get(kind) ?? new Set();
    if (name) names.add(name.replace(/\p{Cc}/gu, ' ').slice(0, MAX_NAME));
    this.#found.set(kind, names);
  }

  notices(): Notice[] {
    return [...this.#found].map(([kind, names]) => {
      const shown = [...names].slice(0, NAMES_SHOWN).join(', ');
      const more = names.size > NAMES_SHOWN ? ` and ${names.size - NAMES_SHOWN} more` : '';
      return {
        code: 'content-dropped',
        message: `${SENTENCES[kind]}${shown && `: ${shown}${more}`}.`,
      };
    });
  }
}
