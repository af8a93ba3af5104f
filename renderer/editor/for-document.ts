import type { OpenDocument } from './open-document.svelte';
import type { Workspace } from './workspace.svelte';
import type { CommandHandler, CommandHandlers } from '../platform/commands.svelte';

export interface DocumentHandler {
  run(open: OpenDocument): unknown;
  enabled?(open: OpenDocument): boolean;
  checked?(open: OpenDocument): boolean;
  label?(open: OpenDocument): string | undefined;
}

export type DocumentHandlers = { readonly [Id in keyof CommandHandlers]: DocumentHandler };

/** Handlers that act on the active document, and are disabled without one. */
export function forDocument(workspace: Workspace, handlers: DocumentHandlers): CommandHandlers {
  const bind = ({ run, enabled, checked, label }: DocumentHandler): CommandHandler => ({
    run: () => workspace.active && run(workspace.active),
    enabled: () => workspace.active !== undefined && (enabled?.(workspace.active) ?? true),
    checked: () => workspace.active !== undefined && (checked?.(workspace.active) ?? false),
    label: () => workspace.active && label?.(workspace.active),
  });
  return Object.fromEntries(
    Object.entries(handlers).flatMap(([id, handler]) => (handler ? [[id, bind(handler)]] : [])),
  );
}
