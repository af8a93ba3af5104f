import type { SettingValues } from '../storage/settings';

type Chosen = Pick<SettingValues, 'adapter' | 'gpuMegabytes' | 'scratchFolder'>;

/** The variable that tells each preference to a child process. */
const VARIABLES = {
  adapter: 'LOZENGE_ADAPTER',
  gpuMegabytes: 'LOZENGE_GPU_MEGABYTES',
  scratchFolder: 'LOZENGE_SCRATCH',
} as const;

const NAMES = Object.keys(VARIABLES) as (keyof Chosen)[];

/** The preferences that hold for a whole run. A flag or a variable that it started with comes first. */
export class Processing {
  readonly #given: NodeJS.ProcessEnv;
  /** For the processes that read and write pictures. */
  readonly env: NodeJS.ProcessEnv;

  constructor(chosen: Chosen, adapterFlag: string | undefined, inherited = process.env) {
    this.#given = { ...inherited, ...(adapterFlag && { [VARIABLES.adapter]: adapterFlag }) };
    this.env = this.#envFor(chosen);
  }

  /** The preferences that count for nothing in this run. */
  get overridden(): (keyof Chosen)[] {
    return NAMES.filter((name) => this.#given[VARIABLES[name]]);
  }

  get adapter(): string | undefined {
    return this.env[VARIABLES.adapter];
  }

  /** Whether these preferences would make a difference after a restart. */
  differsFrom(chosen: Chosen): boolean {
    const next = this.#envFor(chosen);
    return Object.values(VARIABLES).some((variable) => next[variable] !== this.env[variable]);
  }

  #envFor(chosen: Chosen): NodeJS.ProcessEnv {
    const values = NAMES.map((name) => [
      VARIABLES[name],
      this.#given[VARIABLES[name]] || chosen[name]?.toString(),
    ]);
    return { ...this.#given, ...Object.fromEntries(values) };
  }
}
