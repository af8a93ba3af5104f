import { BrowserWindow, dialog, Menu } from 'electron';
import type { Command } from '@shared/commands/command';
import { findCommand, type CommandId } from '@shared/commands/table';
import { messageOf } from '@shared/base/errors';
import type { CommandState } from '@shared/protocol/commands';
import type { Log } from '../../storage/log';
import type { EditorWindow } from '../windows/editor-window';
import { ReusedMenu } from './reuse';
import { menuTemplate, type ListEntry } from './template';

/** Runs a command that the table marks `inMain`, or fills one that it marks `list`. */
export interface MainCommand {
  run?(): unknown;
  checked?(): boolean;
  entries?(): readonly ListEntry[];
}

export type MainCommands = Partial<Record<CommandId, MainCommand>>;

/** On macOS the menu outlives the window, and these bring it back. */
const WINDOWLESS_COMMANDS: readonly CommandId[] = ['file.open', 'file.openSample'];

/** The native menu, made from the command table. */
export class AppMenu {
  readonly #commands: MainCommands = {};
  #states: Readonly<Record<string, CommandState>> = {};
  #shown = '';
  readonly #menu = new ReusedMenu();

  constructor(
    private readonly editor: EditorWindow,
    private readonly log: Log,
  ) {}

  register(commands: MainCommands): void {
    Object.assign(this.#commands, commands);
    this.refresh();
  }

  showStates(states: Readonly<Record<string, CommandState>>): void {
    this.#states = states;
    this.refresh();
  }

  isEnabled(id: CommandId): boolean {
    return this.#states[id]?.enabled ?? false;
  }

  runInMain(id: string): void {
    const command = findCommand(id);
    if (command?.inMain) this.#invoke(command);
  }

  /** Call it when a list's entries have changed. It does nothing if the menu would be the same. */
  refresh(): void {
    const mac = process.platform === 'darwin';
    const template = menuTemplate({
      mac,
      stateOf: (command) => this.#stateOf(command),
      entriesOf: (id) => this.#commands[id]?.entries?.() ?? [],
      invoke: (command) => this.#invoke(command),
      choose: (entry) => void this.#run(entry),
    });
    const description = JSON.stringify([template, this.editor.window?.id]);
    if (description === this.#shown) return;
    this.#shown = description;
    const others = BrowserWindow.getAllWindows().filter((window) => window !== this.editor.window);
    Menu.setApplicationMenu(this.#menu.showing(template));
    // Elsewhere than on macOS, that gave every window a menu bar.
    if (!mac) for (const window of others) window.removeMenu();
  }

  #otherFocusedWindow(): BrowserWindow | undefined {
    const focused = BrowserWindow.getFocusedWindow();
    return focused && focused !== this.editor.window ? focused : undefined;
  }

  #stateOf({ id, inMain, inText }: Command<CommandId>): CommandState {
    const own = this.#commands[id];
    if (inMain) return { enabled: own !== undefined, checked: own?.checked?.() };
    if ((inText || id === 'file.close') && this.#otherFocusedWindow()) return { enabled: true };
    return this.#states[id] ?? { enabled: WINDOWLESS_COMMANDS.includes(id) };
  }

  #invoke({ id, inMain, inText, checkable }: Command<CommandId>): void {
    const other = this.#otherFocusedWindow();
    // A click ticks or unticks the item, whatever the command goes on to do.
    if (checkable) this.#shown = '';
    if (inMain) void this.#run(this.#commands[id]);
    else if (other && inText) other.webContents[inText]();
    else if (other && id === 'file.close') other.close();
    else this.editor.invoke(id);
  }

  async #run(command: MainCommand | undefined): Promise<void> {
    try {
      await command?.run?.();
    } catch (error) {
      this.log.write('menu', error);
      await dialog.showMessageBox({ type: 'error', title: 'Lozenge', message: messageOf(error) });
    }
    this.refresh();
  }
}
