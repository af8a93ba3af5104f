const MOST_NAMED = 5;
const LONGEST_NAME = 60;

/** What could not be carried over: one sentence for each kind of loss, naming its layers. */
export class Losses {
  readonly #layers = new Map<string, string[]>();

  /** `what` has no full stop. */
  add(what: string, layerName?: string): void {
    const names = this.#layers.get(what) ?? [];
    if (layerName !== undefined) names.push(`“${layerName.slice(0, LONGEST_NAME)}”`);
    this.#layers.set(what, names);
  }

  get notices(): string[] {
    return [...this.#layers].map(([what, names]) => {
      const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '';
      return names.length > 0
        ? `${what}: ${names.slice(0, MOST_NAMED).join(', ')}${more}.`
        : `${what}.`;
    });
  }
}
