import { createDocument, type ImportedImage } from '@shared/document/create';
import { startHistory, type History } from '@shared/document/history';
import type { Engine } from '@shared/engine/engine';
import { Planner } from '@shared/planning/planner';
import type { Resources } from '@shared/planning/resources';
import { folderPictures } from './document-files';
import { OpenDocument } from './open-document.svelte';

/** The documents that are open in the window, and the engine that draws them. */
export class Workspace {
  #documents = $state.raw<readonly OpenDocument[]>([]);
  #active = $state.raw<OpenDocument>();
  #planner = $state.raw<Planner>();
  readonly #resources: Resources;

  constructor(resources: Resources) {
    this.#resources = resources;
  }

  get documents(): readonly OpenDocument[] {
    return this.#documents;
  }

  /** The documents that have one, in order. */
  get tabs(): readonly OpenDocument[] {
    return this.#documents.filter((open) => !folderPictures.has(open));
  }

  get active(): OpenDocument | undefined {
    return this.#active;
  }

  get planner(): Planner | undefined {
    return this.#planner;
  }

  get engine(): Engine | undefined {
    return this.#planner?.engine;
  }

  /** Called with the first engine, and with its successor whenever the device is lost. */
  useEngine(engine: Engine): void {
    const planner = new Planner(engine, this.#resources);
    this.#planner = planner;
    for (const open of this.#documents) open.usePlanner(planner);
  }

  open(name: string, history: History): OpenDocument {
    const open = new OpenDocument(name, history);
    this.add(open);
    this.activate(open);
    return open;
  }

  /** Without bringing it to the front. */
  add(open: OpenDocument): void {
    if (this.#planner) open.usePlanner(this.#planner);
    this.#documents = [...this.#documents, open];
  }

  openImage(image: ImportedImage): OpenDocument {
    return this.open(image.name, startHistory(createDocument(image)));
  }

  /** With no document, the window shows the open folder. */
  activate(open: OpenDocument | undefined): void {
    if (open === this.#active) return;
    this.#active?.cancel();
    this.#active?.playback.pause();
    this.#active = open;
  }

  /** Moves `distance` tabs to the right, round the ends. */
  cycle(distance: number): void {
    const { tabs, active } = this;
    const index = tabs.findIndex((open) => open === active);
    const next = index < 0 && distance < 0 ? distance : index + distance;
    this.activate(tabs.at(next % tabs.length) ?? active);
  }

  /** Closes without asking. */
  close(open: OpenDocument): void {
    const index = this.tabs.indexOf(open);
    this.#documents = this.#documents.filter((other) => other !== open);
    if (open === this.#active) this.#active = this.tabs[index] ?? this.tabs.at(-1);
    open.dispose();
  }
}
