/** What the list keeps in each of its members. */
export interface Linked<Member> {
  older?: Member | undefined;
  newer?: Member | undefined;
}

/** Tiles in the order of their release. A Set would take ever longer to give its first. */
export class IdleTiles<Tile extends Linked<Tile>> {
  size = 0;
  oldest: Tile | undefined;
  #newest: Tile | undefined;

  add(tile: Tile): void {
    tile.older = this.#newest;
    tile.newer = undefined;
    if (this.#newest) this.#newest.newer = tile;
    else this.oldest = tile;
    this.#newest = tile;
    this.size++;
  }

  /** It must be in the list. */
  delete({ older, newer }: Tile): void {
    if (older) older.newer = newer;
    else this.oldest = newer;
    if (newer) newer.older = older;
    else this.#newest = older;
    this.size--;
  }

  clear(): void {
    this.oldest = this.#newest = undefined;
    this.size = 0;
  }
}
