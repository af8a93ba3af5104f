import type { BatchProgress } from '@shared/files/batch/report';
import { formatDuration } from '@shared/base/strings/quantities';
import { printError } from './terminal';

const BAR_WIDTH = 24;
const REDRAW_MILLISECONDS = 100;
/** A log file gets a whole line each time, so it gets few. */
const LOG_MILLISECONDS = 5000;
const CLEAR_LINE = '\r\x1b[K';

/** These terminals pass progress on to the taskbar. Some others would show it as a notification. */
const HAS_TASKBAR = Boolean(process.env.WT_SESSION ?? process.env.ConEmuPID);

function taskbar(fraction?: number): string {
  const state = fraction === undefined ? '0' : `1;${Math.floor(fraction * 100)}`;
  return HAS_TASKBAR ? `\x1b]9;4;${state}\x07` : '';
}

function bar(fraction: number): string {
  return `[${'#'.repeat(Math.floor(BAR_WIDTH * fraction)).padEnd(BAR_WIDTH, '-')}]`;
}

function describe({ phase, total, finished, failed, secondsLeft }: BatchProgress): string {
  if (phase === 'finding') return 'Finding files…';
  const parts = [`${bar(total && finished / total)} ${finished}/${total}`];
  if (failed > 0) parts.push(`${failed} failed`);
  if (phase === 'watching') parts.push('watching for new files (Ctrl+C stops)');
  else if (secondsLeft !== null) parts.push(`${formatDuration(secondsLeft)} left`);
  return parts.join(', ');
}

/** One line on stderr that is redrawn in a terminal, and repeated now and then elsewhere. */
export class ProgressBar {
  readonly #inTerminal = process.stderr.isTTY && process.env.TERM !== 'dumb';
  #lastTime = performance.now();
  #lastText = '';

  showBatch(progress: BatchProgress): void {
    if (!this.#isDue() && progress.phase !== 'watching') return;
    this.#draw(describe(progress));
    const { total, finished } = progress;
    if (this.#inTerminal)
      process.stderr.write(taskbar(finished < total ? finished / total : undefined));
  }

  showFraction(fraction: number): void {
    if (this.#inTerminal && this.#isDue())
      this.#draw(`${bar(fraction)} ${Math.floor(fraction * 100)}%`);
  }

  /** Prints a message above the bar. */
  interrupt(message: string): void {
    this.clear();
    printError(message);
  }

  clear(): void {
    if (!this.#inTerminal) return;
    process.stderr.write(CLEAR_LINE + taskbar());
    this.#lastText = '';
  }

  #isDue(): boolean {
    const interval = this.#inTerminal ? REDRAW_MILLISECONDS : LOG_MILLISECONDS;
    return performance.now() - this.#lastTime >= interval;
  }

  #draw(text: string): void {
    if (text === this.#lastText) return;
    this.#lastTime = performance.now();
    this.#lastText = text;
    const width = (process.stderr.columns || 80) - 1;
    process.stderr.write(this.#inTerminal ? CLEAR_LINE + text.slice(0, width) : `${text}\n`);
  }
}
