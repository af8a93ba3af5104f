/** An output's name before clashes are settled. */
export interface WantedName {
  /** Tells the outputs of one input from those of another. */
  readonly input: string;
  /** Tells clashing names apart. Without it, they are numbered from 1. */
  readonly sourceExtension: string | undefined;
  /** Relative to the destination, without the extension. */
  readonly stem: string;
  readonly extension: string;
}

/** Equal for names that some disk takes for the same file: case and accents' encoding aside. */
export function foldName(name: string): string {
  return name.normalize('NFC').toLowerCase().toUpperCase();
}

/** Hands out names so that no two outputs share one. The same requests get the same names. */
export class NameBook {
  /** Who has each folded name. */
  readonly #owners = new Map<string, string>();
  /** So that ten thousand requests for one name do not each count from the start. */
  readonly #lastNumbers = new Map<string, number>();

  /** Keeps a name from all but its owner. Sources that lie in the destination are reserved. */
  reserve(name: string, owner: string): void {
    const key = foldName(name);
    // Two sources that differ only in case leave the name to neither.
    this.#owners.set(key, (this.#owners.get(key) ?? owner) === owner ? owner : '');
  }

  ownerOf(name: string): string | undefined {
    return this.#owners.get(foldName(name));
  }

  /** The names, in the order asked. Names given out earlier stay as they are. */
  assign(wanted: readonly WantedName[]): string[] {
    const plain = ({ stem, extension }: WantedName): string => `${stem}.${extension}`;
    for (const name of wanted) this.reserve(plain(name), name.input);
    const given = new Set<string>();
    // Names that clash with nothing come first, so that a made-up name never displaces one.
    const unopposed = wanted.map((name) => {
      const key = foldName(plain(name));
      if (this.#owners.get(key) !== name.input || given.has(key)) return undefined;
      given.add(key);
      // In a watch, the next to want this name is the second.
      if (!this.#lastNumbers.has(key) && name.sourceExtension === undefined)
        this.#lastNumbers.set(key, 1);
      return plain(name);
    });
    return wanted.map((name, index) => {
      const ownClash = this.#owners.get(foldName(plain(name))) === name.input;
      if (!ownClash && name.sourceExtension === undefined && !unopposed[index])
        return this.#claim(name.stem, name.extension, name.input, true);
      const suffix = ownClash || !name.sourceExtension ? '' : `-${name.sourceExtension}`;
      return unopposed[index] ?? this.#claim(name.stem + suffix, name.extension, name.input);
    });
  }

  /** Takes the first of `stem` or `stem-1`, then `stem-2`, `stem-3`… that nobody has. */
  #claim(stem: string, extension: string, owner: string, showsOne = false): string {
    const key = foldName(`${stem}.${extension}`);
    for (let number = (this.#lastNumbers.get(key) ?? 0) + 1; ; number++) {
      const name = `${stem}${number === 1 && !showsOne ? '' : `-${number}`}.${extension}`;
      if (this.#owners.has(foldName(name))) continue;
      this.#lastNumbers.set(key, number);
      this.reserve(name, owner);
      return name;
    }
  }
}
