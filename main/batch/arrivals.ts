import type { MeasuredFile } from './inputs';

/** A file is taken to be completely written once it has not changed for this long. */
const SETTLE_MILLISECONDS = 1500;

interface Sighting {
  readonly stamp: string;
  readonly since: number;
  handled: boolean;
}

/**
 * Picks out the files of a watched folder that are new or changed, and have stopped changing.
 * Looking again and again works on network shares, where the system sends no events.
 */
export class Arrivals {
  #sightings = new Map<string, Sighting>();

  /** These count as new again. */
  renew(identities: Iterable<string>): void {
    for (const identity of identities) {
      const sighting = this.#sightings.get(identity);
      if (sighting) sighting.handled = false;
    }
  }

  settled(files: readonly MeasuredFile[], now = performance.now()): MeasuredFile[] {
    const before = this.#sightings;
    this.#sightings = new Map();
    return files.filter(({ identity, size, stamp, error }) => {
      const last = before.get(identity);
      const sighting = last?.stamp === stamp ? last : { stamp, since: now, handled: false };
      this.#sightings.set(identity, sighting);
      // Some programs create an empty file long before they fill it.
      const unfilled = size === 0 && !error;
      if (sighting.handled || unfilled || now - sighting.since < SETTLE_MILLISECONDS) return false;
      sighting.handled = true;
      return true;
    });
  }
}
