export interface ActivityControls {
  readonly signal: AbortSignal;
  /** From 0 to 1. */
  onProgress(fraction: number): void;
}

/** Work on a file that goes on while the user edits. */
class Activity {
  fraction = $state<number>();
  readonly controller = new AbortController();
  finished: Promise<unknown> = Promise.resolve();

  constructor(
    readonly label: string,
    readonly kind: 'reading' | 'writing',
  ) {}
}

class Activities {
  running = $state.raw<readonly Activity[]>([]);

  get writing(): Activity[] {
    return this.running.filter(({ kind }) => kind === 'writing');
  }

  run<Result>(
    label: string,
    kind: Activity['kind'],
    work: (controls: ActivityControls) => Promise<Result>,
  ): Promise<Result> {
    const activity = new Activity(label, kind);
    this.running = [...this.running, activity];
    const result = work({
      signal: activity.controller.signal,
      onProgress: (fraction) => (activity.fraction = fraction),
    }).finally(() => (this.running = this.running.filter((other) => other !== activity)));
    activity.finished = result.catch(() => undefined);
    return result;
  }
}

export const activities = new Activities();
