import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Brings back the documents of the run before without asking. A relaunch passes it. */
export const RESUME_SWITCH = '--resume-documents';

export interface LaunchArguments {
  /** Absolute paths. */
  readonly files: string[];
  readonly adapter: string | undefined;
  /** Everything that begins with a dash, for a relaunch to pass on. */
  readonly switches: string[];
}

/** An address that names no local file is left for opening to refuse, with a sentence. */
function pathOf(argument: string, folder: string): string {
  try {
    if (argument.startsWith('file://')) return fileURLToPath(argument);
  } catch {
    // It is taken as a name.
  }
  return resolve(folder, argument);
}

/** Reads `process.argv`. In a checkout, the first plain argument is the app's own folder. */
export function readLaunchArguments(
  argv: readonly string[],
  { folder, packaged }: { folder: string; packaged: boolean },
): LaunchArguments {
  const plain: string[] = [];
  const switches: string[] = [];
  const left = argv.slice(1);
  for (let next = left.shift(); next !== undefined; next = left.shift()) {
    if (next === '--') plain.push(...left.splice(0));
    else if (next === '--adapter') switches.push(`--adapter=${left.shift() ?? ''}`);
    else (next.startsWith('-') ? switches : plain).push(next);
  }
  const files = plain.slice(packaged ? 0 : 1).map((file) => pathOf(file, folder));
  return { files, adapter: switchValue(switches, 'adapter'), switches };
}

export function switchValue(switches: readonly string[], name: string): string | undefined {
  const prefix = `--${name}=`;
  return switches.findLast((given) => given.startsWith(prefix))?.slice(prefix.length) || undefined;
}
