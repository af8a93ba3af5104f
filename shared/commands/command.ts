export const MENUS = [
  'File',
  'Edit',
  'Image',
  'Layer',
  'Select',
  'View',
  'Folder',
  'Batch',
  'Help',
] as const;
export type MenuName = (typeof MENUS)[number];

export const TEXT_ACTIONS = ['undo', 'redo', 'cut', 'copy', 'paste', 'selectAll'] as const;
export type TextAction = (typeof TEXT_ACTIONS)[number];

export interface Command<Id extends string = string> {
  readonly id: Id;
  readonly label: string;
  /** What else people call it, for the palette. In lower case. */
  readonly keywords?: string | undefined;
  /** Absent for a command that has only a shortcut. */
  readonly menu?: MenuName;
  /** The heading, in the palette and the sheet of shortcuts, of a command that is in no menu. */
  readonly group?: string;
  readonly submenu?: string;
  /** A separator comes between neighbours whose sections differ. */
  readonly section?: string;
  /** In Electron's accelerator syntax. Menus show the first. */
  readonly shortcuts?: readonly string[];
  /** Replaces `shortcuts` on macOS. */
  readonly macShortcuts?: readonly string[];
  /** On macOS it is in the application's own menu instead, under this label. */
  readonly macAppMenu?: string;
  /** Shown with a tick when its handler says that it is checked. */
  readonly checkable?: true;
  /** What it does in a text field, in place of its handler. */
  readonly inText?: TextAction;
  /** Electron's main process runs it. Every other command is run by the editor's window. */
  readonly inMain?: true;
  /** Main fills it with a submenu of entries that change, such as recent files. */
  readonly list?: true;
}

/** Gives commands their place, keeping their ids as literal types. */
export function section<const Id extends string>(
  place: Pick<Command, 'menu' | 'group' | 'submenu' | 'section'>,
  commands: readonly Command<Id>[],
): Command<Id>[] {
  return commands.map((command) => ({ ...place, ...command }));
}
