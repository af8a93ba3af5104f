import { expect, vi } from 'vitest';
import { run } from '../../../scripts/setup/programs';

/** Real key presses through the X server, for the menus and dialogs that no page contains. */
export function press(...keys) {
  run('xdotool', ['key', '--delay', '150', ...keys]);
}

const withWindows = (pattern, ...commands) =>
  run('xdotool', ['search', '--onlyvisible', '--name', pattern, ...commands]);
const titles = () => withWindows('.', 'getwindowname', '%@');

/** Waits for a window whose title matches. There is no window manager to give it the keyboard. */
export function focusWindow(title) {
  const focus = () => {
    expect(titles()).toMatch(new RegExp(title, 'm'));
    withWindows(title, 'windowraise', 'windowfocus');
  };
  return vi.waitFor(focus, { timeout: 60_000, interval: 250 });
}

export async function answerSaveDialog(title, path) {
  await focusWindow(title);
  press('ctrl+a');
  run('xdotool', ['type', '--delay', '30', path]);
  const isOpen = () => new RegExp(title, 'm').test(titles());
  // While GTK shows its list of completions, that takes the key.
  const save = () => {
    if (isOpen()) press('alt+s');
    expect(isOpen()).toBe(false);
  };
  await vi.waitFor(save, { timeout: 60_000, interval: 2000 });
}
