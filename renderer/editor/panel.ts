import type { Component } from 'svelte';
import type { OpenDocument } from './open-document.svelte';
import type { Workspace } from './workspace.svelte';

export interface PanelProps {
  workspace: Workspace;
  open: OpenDocument;
}

export interface Panel {
  readonly id: string;
  readonly title: string;
  /** The half of the side bar in which it is a tab. */
  readonly dock: 'upper' | 'lower';
  /** It is only as tall as it needs to be, until the user sets a height. */
  readonly givesUpRoom?: true;
  /** It is in the page only while it is in front. */
  readonly component: Component<PanelProps>;
}
