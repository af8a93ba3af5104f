import { CommanderError } from 'commander';
import { explain, isAbort, problemOf, UsageError } from '@shared/base/errors';
import { EXIT } from './exit';
import { createProgram } from './program';
import { printError } from './terminal';

async function run(): Promise<number> {
  let status: number = EXIT.done;
  try {
    const program = await createProgram((result) => (status = result));
    await program.parseAsync();
    return status;
  } catch (error) {
    // Commander has printed its own message, or the help that was asked for.
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
    if (isAbort(error)) return EXIT.interrupted;
    if (process.env.LOZENGE_DEBUG) console.error(error);
    printError(explain(problemOf(error), 'command'));
    return error instanceof UsageError ? EXIT.usage : EXIT.failed;
  }
}

function flushed(stream: NodeJS.WriteStream): Promise<unknown> {
  return new Promise((resolve) => stream.write('', resolve));
}

// A reader that has had enough, such as `head`, closes the pipe.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

// Not a top-level await: the commands, loaded later, import from this bundle and would wait for it.
void run().then(async (status) => {
  await Promise.all([flushed(process.stdout), flushed(process.stderr)]);
  // An open GPU device would keep Node running.
  process.exit(status);
});
