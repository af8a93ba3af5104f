import { existsSync } from 'node:fs';
import { Argument, Command, Option } from 'commander';
import { MERGE_OPTIONS } from '@shared/files/batch/merge';
import { BATCH_OPTIONS } from '@shared/files/batch/options';
import { DATA_OPTIONS } from '@shared/files/recipe/options';
import { UsageError } from '@shared/base/errors';
import { readOptions } from '@shared/files/options/reading';
import { flagOf } from '@shared/files/options/wording';
import { suggestion } from '@shared/base/strings/nearest-name';
import { version } from '../../package.json';
import { ProcessPool } from '../batch/process-pool';
import type { ApplyFlags } from './commands/apply';
import type { BatchFlags } from './commands/batch';
import type { CompareFlags } from './commands/compare';
import type { InfoFlags } from './commands/info';
import { addEditFlags } from './edit-flags';
import { addOptionFlags } from './option-flags';
import { columns, print } from './terminal';

// Each command's code is imported when it runs, so that none pays for the others' start-up.

type Finish = (status: number) => void;
type JsonFlag = { json?: boolean };

const JSON_HELP = 'Prints JSON.';

function addOneOutputFlags(command: Command): Command {
  const ifExists = new Option(
    '--if-exists <CHOICE>',
    'OUT is replaced, but IN itself needs "overwrite".',
  );
  return command
    .addOption(ifExists.choices(['skip', 'overwrite']))
    .option('--recipe-output <N>', "Which of a recipe's outputs to make. By default, the first.");
}

function addApply(program: Command, finish: Finish): Command {
  const command = program
    .command('apply')
    .description('Edits one picture.')
    .argument(
      '<IN>',
      'The picture to read, or - for standard input. For project-stack it may be a folder of slices.',
    )
    .requiredOption(
      '-o, --output <OUT>',
      'The file to write, whose extension picks the format, or - for standard output.',
    )
    .option('--raw <WxHxD:TYPE>', 'Reads IN as a raw volume, such as 256x256x113:u16.');
  return addEditFlags(addOneOutputFlags(command)).action(async (input: string, flags: ApplyFlags) =>
    finish(await (await import('./commands/apply')).apply(input, flags)),
  );
}

function addBatch(program: Command, finish: Finish): Command {
  const command = program
    .command('batch')
    .description('Edits many pictures.')
    .argument('[IN...]', 'Folders or files.')
    .requiredOption('-o, --output <DIR>', 'The folder to write to.')
    .option('--name <TEMPLATE>', 'Names the outputs, without the extension. By default, {name}.');
  addOptionFlags(command, { sort: DATA_OPTIONS.sort, ...BATCH_OPTIONS })
    .option('--files-from <FILE|->', 'Processes the files in a list, one a line.')
    .option('--retry <REPORT>', 'Processes only the files that failed in a JSON report.')
    .option('--report <FILE>', 'Writes the report to a .json or .csv file.')
    .option('--json', 'Prints the report as JSON.');
  return addEditFlags(command).action(async (paths: string[], flags: BatchFlags) => {
    // An unset shell variable leaves the number of jobs to Lozenge.
    if (flags.jobs === '') command.setOptionValue('jobs', undefined);
    const { jobs, dryRun } = readOptions(BATCH_OPTIONS, flags, flagOf);
    const pool = new ProcessPool(jobs);
    if (!dryRun) pool.warmUp();
    finish(await (await import('./commands/batch')).batch(paths, flags, pool));
  });
}

function addMerge(program: Command, finish: Finish): Command {
  const command = program
    .command('merge')
    .description('Makes one PDF, TIFF, animation or contact sheet of many pictures.')
    .argument('<IN...>', 'Files, in order, and folders.')
    .requiredOption(
      '-o, --output <OUT>',
      'A .pdf or .tif gets pages, a .gif or .webp frames, and any other a contact sheet.',
    );
  const sort = {
    ...DATA_OPTIONS.sort,
    description: 'The order of the pictures.',
    byDefault: 'as given, and each folder by name',
  };
  addOptionFlags(addOneOutputFlags(command), { ...MERGE_OPTIONS, sort });
  return addEditFlags(command).action(async (paths: string[], flags: ApplyFlags) =>
    finish(await (await import('./commands/merge')).merge(paths, flags)),
  );
}

function addReports(program: Command, finish: Finish): void {
  program
    .command('info')
    .description('Describes a picture.')
    .argument('<IN>', 'The picture to read.')
    .option('--json', JSON_HELP)
    .option('--histogram <BINS>', 'Adds the counts of red, green, blue and luma.')
    .action(async (input: string, flags: InfoFlags) =>
      finish(await (await import('./commands/info')).info(input, flags)),
    );
  program
    .command('compare')
    .description('Measures how two pictures differ. Exits with 1 if they do.')
    .argument('<A>', 'A picture.')
    .argument('<B>', 'Another of the same size.')
    .option('--json', JSON_HELP)
    .option(
      '--tolerance <N>',
      'The difference in a channel to allow, from 0 to 255. By default, 0.',
    )
    .option(
      '--max-fraction <F>',
      'The share of pixels that may pass it, from 0 to 1. By default, 0.',
    )
    .option('--diff <OUT>', 'Writes a picture that shows the differences in red.')
    .action(async (first: string, second: string, flags: CompareFlags) =>
      finish(await (await import('./commands/compare')).compare([first, second], flags)),
    );
  program
    .command('ops')
    .description('Lists the operations, or describes one.')
    .argument('[NAME]', 'An operation, or a .wgsl file.')
    .option('--json', JSON_HELP)
    .action(async (name: string | undefined, flags: JsonFlag) =>
      finish(await (await import('./commands/ops')).ops(name, flags)),
    );
  program
    .command('doctor')
    .description('Reports the GPU adapter in use, its limits and the codecs.')
    .option('--json', JSON_HELP)
    .action(async (flags: JsonFlag) =>
      finish(await (await import('./commands/doctor')).doctor(flags)),
    );
}

function addCompletions(program: Command): void {
  program
    .command('completions')
    .description('Prints a script that completes commands, options and operations.')
    .addArgument(new Argument('<SHELL>', 'The shell that will load it.').choices(['bash', 'zsh']))
    .action(async (shell: 'bash' | 'zsh') =>
      print((await import('./completions/shells')).completionScript(program, shell)),
    );
}

/** `finish` is given the exit status of the command that ran. */
export async function createProgram(finish: Finish): Promise<Command> {
  const program = new Command('lozenge')
    .description('Edits pictures on the GPU. With no command, opens the editor.')
    .version(version)
    .usage('[FILE…] | COMMAND [options]')
    .argument('[FILE...]', 'Pictures or projects to open in the editor.')
    .option('--adapter <NAME|software|low-power>', 'Picks the GPU by part of its name.')
    .option('--allow-kernels', 'Runs the custom kernels in projects from elsewhere.')
    .helpCommand(true)
    .configureHelp({ showGlobalOptions: true })
    .exitOverride()
    .on('option:allow-kernels', () => (process.env.LOZENGE_ALLOW_KERNELS = '1'))
    .on('option:adapter', (name: string) => (process.env.LOZENGE_ADAPTER = name));

  const editing = [addApply(program, finish), addBatch(program, finish), addMerge(program, finish)];
  addReports(program, finish);
  addCompletions(program);
  if (process.argv.some((word) => ['help', '--help', '-h'].includes(word))) {
    const { listOperations } = await import('./commands/ops');
    const { fieldExamples } = await import('@shared/files/fields/examples');
    const fields = fieldExamples().map(
      ({ field, explanation, example }) => [field, `${explanation} Example: ${example}`] as const,
    );
    const help = `\nFields, for names, text and metadata:\n${columns(fields, '  ')}\n\n${listOperations()}`;
    for (const command of editing) command.addHelpText('after', help);
  }

  return program.action(async (files: string[]) => {
    const [first = '.'] = files;
    if (/^[a-z-]+$/i.test(first) && !existsSync(first)) {
      const names = program.commands.map((command) => command.name());
      throw new UsageError(`There is no command or file "${first}".${suggestion(first, names)}`);
    }
    finish(await (await import('./commands/open')).open(files));
  });
}
