/* eslint-disable svelte/prefer-svelte-reactivity -- Its sets and maps are replaced, and never changed. */
import { clamp } from '@shared/base/geometry/rect';
import type { ChosenFile } from '@shared/protocol/files';
import type { Surveyed } from '@shared/protocol/folder';
import { folderPictures } from '../../editor/document-files';
import type { Workspace } from '../../editor/workspace.svelte';
import { host } from '../../platform/bridge';
import { explainError } from '../../ui/explain-error';
import { FILTERS, inOrder, ORDERS } from './arranging';
import { FolderHistory } from './folder-history.svelte';
import { folderLayout } from './folder-layout.svelte';
import { Loader } from './loader';
import { Picture } from './picture.svelte';
import { Writes } from './writes.svelte';

/** Each report puts the pictures in order again. */
const REPORT_MILLISECONDS = 1000;

/** The open folder: its pictures, which of them are shown and chosen, and the one being edited. */
export class Folder {
  readonly writes = new Writes();
  readonly history = new FolderHistory();
  readonly loader: Loader;
  /** By name. */
  pictures = $state.raw<readonly Picture[]>([]);
  filter = $state<keyof typeof FILTERS>('all');
  leastStars = $state(0);
  /** How much of the first survey is done, while that goes on. */
  surveyed = $state<number>();
  /** Goes up each time that the user goes to a picture. */
  moves = $state(0);
  #inGrid = $state(true);
  #current = $state.raw<Picture>();
  #chosen = $state.raw<ReadonlySet<Picture>>();
  /** Where a range that is chosen with Shift begins. */
  #anchor: Picture | undefined;
  #surveying: AbortController | undefined;

  readonly #sorted = $derived.by(() => {
    const sorted = inOrder(this.pictures, ORDERS[folderLayout.order]);
    return folderLayout.reversed ? sorted.reverse() : sorted;
  });

  /** The picture that is being edited stays, so that an edit or a rating does not take it away. */
  readonly shown: readonly Picture[] = $derived.by(() => {
    const { leastStars } = this;
    if (this.filter === 'all' && leastStars === 0) return this.#sorted;
    const [{ passes }, editing] = [FILTERS[this.filter], this.#inGrid ? undefined : this.#current];
    return this.#sorted.filter(
      (one) => one === editing || (passes(one) && (leastStars === 0 || one.rating >= leastStars)),
    );
  });

  /** If the picture that the user went to is not shown, the next one that is. */
  readonly current: Picture | undefined = $derived.by(() => {
    const [wanted, { shown }] = [this.#current, this];
    if (!wanted || shown.includes(wanted)) return wanted ?? shown[0];
    const later = new Set(this.#sorted.slice(Math.max(0, this.#sorted.indexOf(wanted))));
    return shown.find((one) => later.has(one)) ?? shown.at(-1);
  });

  /** In the order in which they are shown. It always includes the current one. */
  readonly chosen: ReadonlySet<Picture> = $derived.by(() => {
    const [chosen, { current }] = [this.#chosen, this];
    if (!chosen || !current) return new Set(current && [current]);
    return new Set(this.shown.filter((one) => one === current || chosen.has(one)));
  });

  constructor(
    readonly place: ChosenFile,
    private readonly workspace: Workspace,
  ) {
    this.loader = new Loader(workspace, this.writes);
  }

  /** Whether the window shows it, and not one of the other tabs. */
  get inFront(): boolean {
    const { active } = this.workspace;
    return !active || folderPictures.has(active);
  }

  get showsGrid(): boolean {
    return this.inFront && this.#inGrid;
  }

  /** The picture that takes the grid's place, even if it is still being loaded. */
  get editing(): Picture | undefined {
    return this.inFront && !this.#inGrid ? this.current : undefined;
  }

  /** The current picture, and those that an arrow key leads to. */
  get nearby(): Picture[] {
    const index = this.current ? this.shown.indexOf(this.current) : 0;
    return [index, index + 1, index - 1].flatMap((at) => this.shown[at] ?? []);
  }

  choose(picture: Picture, how: 'alone' | 'toggle' | 'range' | 'within' = 'alone'): void {
    const { shown, chosen } = this;
    const anchor = this.#anchor && chosen.has(this.#anchor) ? this.#anchor : this.current;
    let current = picture;
    if (how === 'range') {
      const ends = [shown.indexOf(anchor ?? picture), shown.indexOf(picture)];
      this.#chosen = new Set(shown.slice(Math.min(...ends), Math.max(...ends) + 1));
    } else if (how === 'toggle') {
      const others = [...chosen].filter((one) => one !== picture);
      this.#chosen = new Set(chosen.has(picture) ? others : [...others, picture]);
      if (chosen.has(picture))
        current = others.find((one) => one === this.current) ?? others[0] ?? picture;
    } else this.#chosen = how === 'within' && chosen.has(picture) ? chosen : undefined;
    this.#anchor = how === 'range' ? anchor : current;
    // In the filmstrip, more pictures are chosen without leaving the one that is being edited.
    const stays = !this.#inGrid && this.current && this.#chosen?.has(this.current);
    if (!stays || how === 'within') this.#goTo(current);
  }

  chooseAll(): void {
    this.#chosen = new Set(this.shown);
  }

  move(distance: number, how: 'alone' | 'range' = 'alone'): void {
    const { shown, current } = this;
    const next = current && shown[clamp(shown.indexOf(current) + distance, 0, shown.length - 1)];
    if (next) this.choose(next, how);
  }

  /** Brings the folder to the front, as it was or as a grid or a picture. */
  show(view?: 'grid' | 'picture'): void {
    const { current } = this;
    if (view) this.#inGrid = view === 'grid' || !current;
    // Until the user goes somewhere, the current picture is whichever sorts first.
    if (current && !this.#inGrid) this.#goTo(current);
    else this.workspace.activate(undefined);
  }

  /** Takes in a listing, and what is new about its pictures. It does nothing during a survey. */
  async survey(names: readonly string[]): Promise<void> {
    if (this.#surveying) return;
    const first = this.pictures.length === 0;
    const known = new Map(this.pictures.map((picture) => [picture.name, picture]));
    const listed = new Map(
      names.map((name) => [name, known.get(name) ?? new Picture(this.place.grant, name)]),
    );
    const { editing } = this;
    const pictures = [
      ...listed.values(),
      ...(editing && !listed.has(editing.name) ? [editing] : []),
    ];
    if (pictures.length !== known.size || pictures.some((one, at) => one !== this.pictures[at]))
      this.pictures = pictures;

    const [start, waiting]: [number, Surveyed[]] = [performance.now(), []];
    let [count, lastReport] = [0, -Infinity];
    const report = (): void => {
      for (const found of waiting.splice(0)) this.#learn(listed.get(found.name), found, start);
      if (first) this.surveyed = count / names.length;
      lastReport = performance.now();
    };
    const onProgress = (some: Surveyed[]): void => {
      count += some.length;
      waiting.push(...some);
      if (performance.now() - lastReport > REPORT_MILLISECONDS) report();
    };
    const { signal } = (this.#surveying = new AbortController());
    if (first) this.surveyed = 0;
    try {
      await host.request('folder.survey', this.place.grant, { signal, onProgress });
      report();
    } finally {
      [this.#surveying, this.surveyed] = [undefined, undefined];
    }
  }

  /** Resolves when every edit and rating so far has been written, or has failed to be. */
  async flush(): Promise<void> {
    await this.writes.ended();
    await this.loader.flush();
  }

  async close(): Promise<void> {
    this.#surveying?.abort();
    this.#inGrid = true;
    if (this.inFront) this.workspace.activate(undefined);
    await this.writes.ended();
    await this.loader.keepOnly([]);
    await host.request('folder.close', this.place.grant);
  }

  #learn(picture: Picture | undefined, found: Surveyed, surveyBegan: number): void {
    if (!picture) return;
    const { time, facts, rating, edited, stamp } = found;
    Object.assign(picture, { time, facts });
    if (picture.writtenAt > surveyBegan || this.writes.involve(picture)) return;
    if (picture.stamp !== undefined && picture.stamp !== stamp) {
      picture.version++;
      void this.loader.forget(picture);
    }
    Object.assign(picture, { rating, edited, stamp });
  }

  #goTo(picture: Picture): void {
    this.#current = picture;
    const move = ++this.moves;
    if (this.#inGrid) return;
    this.workspace.activate(picture.open);
    void this.loader.keepOnly(this.nearby);
    if (picture.open) return;
    picture.problem = undefined;
    this.loader.load(picture, { waiting: true }).then(
      (open) => {
        if (this.editing !== picture) return;
        if (open) this.workspace.activate(open);
        // The user has thought better of it.
        else if (move === this.moves) this.show('grid');
      },
      (error: unknown) => (picture.problem = explainError(error)),
    );
  }
}
