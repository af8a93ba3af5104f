import type { CommandId } from '@shared/commands/table';
import type { Point } from '@shared/base/geometry/rect';
import type { Component } from 'svelte';
import type { OpenDocument } from '../../editor/open-document.svelte';
import type { Icon } from '../../ui/types';

export interface ToolPointer {
  /** In the document's coordinates, not rounded. */
  readonly position: Point;
  /** In CSS pixels from the viewport's top left. */
  readonly screen: Point;
  /** For modifier keys, pressure and coalesced events. */
  readonly event: PointerEvent;
}

/** What follows a press. It ends with `end`, or on Escape with `cancel`. */
export interface ToolDrag {
  /** By default, the cursor stays what it was at the press. */
  readonly cursor?: string;
  move(pointer: ToolPointer): void;
  end?(pointer: ToolPointer): void;
  cancel?(): void;
}

/** What a tool's options and overlay are given. Several tools may share them. */
export interface ToolProps {
  open: OpenDocument;
  command: CommandId;
}

export interface Tool {
  /** The command that chooses it, which also gives it its name and its shortcut. */
  readonly command: CommandId;
  readonly icon: Icon;
  /** Its command was run, whether or not it was the active tool already. */
  chosen?(): void;
  /** A CSS cursor. There is no pointer until it has moved over the view. */
  cursor(open: OpenDocument, pointer: ToolPointer | undefined): string;
  press(open: OpenDocument, pointer: ToolPointer): ToolDrag | undefined;
  /** A key pressed while the view has the focus, or nothing else does. Returns true if the tool used it. */
  key?(open: OpenDocument, event: KeyboardEvent): boolean;
  /** One sentence on how to use it, for the options bar. */
  hint(open: OpenDocument): string;
  /** Controls for the options bar. */
  readonly options?: Component<ToolProps> | Component<Record<string, never>>;
  /** Drawn over the picture. `open.view.toScreen` gives its coordinates. */
  readonly overlay?: Component<ToolProps>;
}
