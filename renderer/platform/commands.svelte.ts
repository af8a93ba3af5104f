import { SvelteMap } from 'svelte/reactivity';
import type { Command } from '@shared/commands/command';
import { describeShortcut, matchesShortcut, shortcutsOf } from '@shared/commands/shortcuts';
import { COMMANDS, findCommand, type CommandId } from '@shared/commands/table';
import type { CommandState } from '@shared/protocol/commands';
import { finishTyping, takesText } from './keys';
import { host, isMac } from './bridge';

/** The optional functions may read reactive state: the menu follows them. */
export interface CommandHandler {
  run(): unknown;
  enabled?(): boolean;
  checked?(): boolean;
  label?(): string | undefined;
}

export type CommandHandlers = Partial<Record<CommandId, CommandHandler>>;

const MODAL = 'dialog:modal, [aria-modal=true]';

const handlers = new SvelteMap<string, CommandHandler>();
const overrides = new SvelteMap<string, CommandHandler>();
let typing = $state(false);
let reportFailure: (error: unknown) => void = reportError;

function isTyping(): boolean {
  return takesText(document.activeElement);
}

/** Text on the canvas is in the document's history, so Undo there is not the field's own. */
function isForField({ inText }: Command<CommandId>): boolean {
  const sharesHistory = document.activeElement?.matches('[data-document-history]');
  return (
    inText !== undefined && isTyping() && !(sharesHistory && ['undo', 'redo'].includes(inText))
  );
}

/** Returns a function that removes the handlers. */
export function registerCommands(added: CommandHandlers): () => void {
  for (const [id, handler] of Object.entries(added)) if (handler) handlers.set(id, handler);
  return () => Object.keys(added).forEach((id) => handlers.delete(id));
}

/** Each takes the place of its command's usual handler for as long as it is enabled. */
export function overrideCommands(added: CommandHandlers): void {
  for (const [id, handler] of Object.entries(added)) if (handler) overrides.set(id, handler);
}

function handlerOf(id: CommandId): CommandHandler | undefined {
  const override = overrides.get(id);
  return override?.enabled?.() ? override : handlers.get(id);
}

export function commandState(id: CommandId): CommandState {
  const handler = handlerOf(id);
  if (!handler) return { enabled: false };
  const enabled = handler.enabled?.() ?? true;
  return { enabled, checked: handler.checked?.(), label: handler.label?.() };
}

/** Runs a command if it is enabled. A failure is shown to the user, not thrown. */
export async function runCommand(id: CommandId): Promise<void> {
  try {
    if (commandState(id).enabled) await handlerOf(id)?.run();
  } catch (error) {
    reportFailure(error);
  }
}

export function shortcutText(id: CommandId): string | undefined {
  const command = findCommand(id);
  return command && describeShortcut(command, isMac);
}

function invoke(command: Command<CommandId>): void {
  const { id, inText } = command;
  if (inText && isForField(command)) host.request('commands.editText', inText).catch(reportFailure);
  else if (!document.querySelector(MODAL)) {
    finishTyping();
    void runCommand(id);
  }
}

/** The page matches shortcuts itself, so that a text field or a dialog gets each key first. */
function onKeyDown(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.isComposing) return;
  const command = COMMANDS.find((candidate) =>
    shortcutsOf(candidate, isMac).some((shortcut) => matchesShortcut(shortcut, event)),
  );
  if (!command || command.inMain) return;
  const belongsToText = !event.ctrlKey && !event.metaKey && !/^F\d/.test(event.key);
  if (isForField(command) || (isTyping() && belongsToText)) return;
  event.preventDefault();
  invoke(command);
}

/** Connects the native menu and the keyboard to the handlers. Call it once, in the editor's window. */
export function connectCommands(onError: (error: unknown) => void): void {
  reportFailure = onError;
  window.addEventListener('keydown', onKeyDown);
  for (const type of ['focusin', 'focusout']) {
    // Focus can move while Svelte renders, when state may not be written.
    window.addEventListener(type, () => queueMicrotask(() => (typing = isTyping())));
  }
  host.on('commands.invoked', ({ id }) => {
    const command = findCommand(id);
    if (command) invoke(command);
  });

  let reported = '';
  $effect.root(() => {
    $effect(() => {
      const states = Object.fromEntries(
        COMMANDS.map(({ id, inText }) => [
          id,
          inText && typing ? { enabled: true } : commandState(id),
        ]),
      );
      const text = JSON.stringify(states);
      if (text !== reported) host.request('commands.report', states).catch(reportFailure);
      reported = text;
    });
  });
}
