import { Notices, type Notice } from '@shared/base/notices';

const MOST_NAMED = 5;
const LONGEST_NAME = 60;

/** Leaves out what was said of the layers, for a file that does not depend on how they were read. */
export function apartFromLayers(notices: readonly Notice[]): Notice[] {
  return notices.filter(({ code }) => code !== 'layers-changed');
}

/** What could not be carried over: one sentence for each kind of loss, naming its layers. */
export class Losses {
  readonly #layers = new Map<string, string[]>();
  readonly #others = new Notices();

  /** `what` has no full stop. */
  add(what: string, layerName?: string): void {
    const names = this.#layers.get(what) ?? [];
    if (layerName !== undefined) names.push(`“${layerName.slice(0, LONGEST_NAME)}”`);
    this.#layers.set(what, names);
  }

  /** Takes the notices of one of the file's pictures. */
  include(notices: readonly Notice[]): void {
    this.#others.include(...notices);
  }

  get notices(): Notice[] {
    const own = [...this.#layers].map(([what, names]): Notice => {
      const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '';
      const named = names.length > 0 ? `: ${names.slice(0, MOST_NAMED).join(', ')}${more}` : '';
      return { code: 'layers-changed', message: `${what}${named}.` };
    });
    return [...this.#others, ...own];
  }
}
