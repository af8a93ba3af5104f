import pLimit, { type LimitFunction } from 'p-limit';
import type { Size } from '@shared/base/geometry/rect';
import type { Document } from '@shared/document/document';
import type { History } from '@shared/document/history';
import type { ChosenFile } from '@shared/protocol/files';
import type { PictureFacts } from '@shared/protocol/folder';
import type { OpenDocument } from '../../editor/open-document.svelte';

/** What the editor has read of a picture, and done to it since. */
export interface Edits {
  readonly file: ChosenFile;
  readonly size: Size;
  readonly unedited: Document;
  /** What the history calls the picture: `ORIGINAL`, until it has been loaded once. */
  reference: string;
  /** While it is loaded, its open document has a later one. */
  history: History;
}

export interface Thumbnail {
  readonly version: number;
  readonly address?: string;
  /** Why there is none. */
  readonly problem?: string;
}

/** One picture of the open folder. */
export class Picture {
  rating = $state(0);
  time = $state('');
  edited = $state(false);
  facts = $state.raw<PictureFacts>();
  thumbnail = $state.raw<Thumbnail>();
  /** Goes up when its thumbnail is out of date. */
  version = $state(0);
  /** Present while it is loaded. */
  open = $state.raw<OpenDocument>();
  /** Why it could not be loaded. */
  problem = $state<string>();
  edits: Edits | undefined;
  /** Of the picture and its sidecar, as main last told of them. */
  stamp: string | undefined;
  /** When its last write ended. A survey that began before then may be out of date. */
  writtenAt = -Infinity;
  #turns: LimitFunction | undefined;

  constructor(
    readonly folder: string,
    readonly name: string,
  ) {}

  /** For requests. */
  get key(): { folder: string; name: string } {
    return { folder: this.folder, name: this.name };
  }

  get fileName(): string {
    return this.name.slice(this.name.lastIndexOf('/') + 1);
  }

  get history(): History | undefined {
    return this.open?.history ?? this.edits?.history;
  }

  /** It is loaded, changed, kept and unloaded one thing at a time. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return (this.#turns ??= pLimit(1))(work);
  }
}
