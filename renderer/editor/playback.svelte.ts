import type { Moment } from '@shared/operations/declaring/keyframes';
import type { Document } from '@shared/document/document';

interface Playable {
  readonly document: Document;
  readonly moment: Moment;
  showFrame(frame: number): void;
}

/** Plays by the clock: a slow adapter drops frames and does not slow the motion. */
export class Playback {
  loop = $state(true);
  scrubbing = $state(false);
  #playing = $state(false);
  /** The part of a frame's time that has gone by. */
  #elapsed = 0;
  readonly #shown: Playable;

  constructor(shown: Playable) {
    this.#shown = shown;
  }

  get playing(): boolean {
    return this.#playing;
  }

  get active(): boolean {
    return this.#playing || this.scrubbing;
  }

  play(): void {
    const { frame, frames } = this.#shown.moment;
    if (frame === frames - 1) this.#shown.showFrame(0);
    this.#elapsed = 0;
    this.#playing = true;
  }

  pause(): void {
    this.#playing = false;
  }

  /** Stops at a frame. Beyond either end, it comes round to the other. */
  goTo(frame: number): void {
    const { frames } = this.#shown.moment;
    this.pause();
    this.#shown.showFrame((frame + frames) % frames);
  }

  /** Called by whoever has the clock. */
  advance(seconds: number): void {
    const { document, moment } = this.#shown;
    if (!document.animation) this.pause();
    if (!document.animation || !this.#playing || this.scrubbing) return;
    const position = moment.frame + this.#elapsed + seconds * document.animation.fps;
    const frame = Math.floor(position);
    this.#elapsed = position - frame;
    if (frame >= moment.frames && !this.loop) this.goTo(moment.frames - 1);
    else if (frame !== moment.frame) this.#shown.showFrame(frame % moment.frames);
  }
}
