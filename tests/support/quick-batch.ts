import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readContent } from '@main/batch/contents';
import { BatchRun } from '@main/batch/run';
import { withContents } from '@main/batch/staging';
import { messagesOf } from '@shared/base/notices';
import { numberedPaths } from '@shared/files/output/numbered-frames';
import { filesIn } from './cli';
import { temporaryFolder } from './paths';

// Real batches on a real disk, with a renderer that only writes down what it was asked to do.

const PNG_SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');

export function put(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, Buffer.concat([PNG_SIGNATURE, Buffer.from(text)]));
}

export const textOf = (path) => readFileSync(path).subarray(PNG_SIGNATURE.length).toString();

/** The text of each file that is not hidden, by name. */
export function textsIn(folder) {
  const names = filesIn(folder).filter((name) => !/(^|\/)\./.test(name));
  return Object.fromEntries(names.map((name) => [name, textOf(join(folder, name))]));
}

/** `flip(a)` is the picture `a` after a flip. A picture that says "broken" fails. */
function renderer(onRender, hashes = true) {
  const run = async (_name, { input, outputs }) => {
    const [source, content] = [textOf(input), await readContent(input)];
    await onRender?.(input);
    if (source.includes('broken')) throw new Error(`${input} is broken.`);
    const files = outputs.map(({ stagedPath, operations, options: { frames } }) => {
      const paths = frames ? numberedPaths(stagedPath, frames) : [stagedPath];
      const text = operations.reduce(
        (inner, { op, values }) => `${op}(${inner})${values.text ?? ''}`,
        source,
      );
      paths.forEach((path, frame) => put(path, frames ? `${text} ${frame + 1}` : text));
      return withContents(paths);
    });
    return { files: await Promise.all(files), notices: [], source: hashes ? content : undefined };
  };
  return { run, close: async () => undefined };
}

export function createRun(from, destination, settings = {}) {
  const {
    op = 'flip',
    name,
    outputs = [{ name }],
    listed,
    onRender,
    hashes,
    hooks,
    ...rest
  } = settings;
  const recipe = {
    operations: [{ op, values: {} }],
    outputs: outputs.map(({ name, ...options }) => ({ name, operations: [], options })),
  };
  const sources = { paths: [from], listed, recursive: true, include: [], exclude: [] };
  const job = { ...sources, destination, recipe, ifExists: 'auto', ...rest };
  return new BatchRun(job, renderer(onRender, hashes), hooks);
}

/** A folder with the given pictures, and a way to run from one of its folders to another. */
export function quickPlace(pictures = {}) {
  const root = temporaryFolder();
  const at = (name) => join(root, name);
  for (const [name, text] of Object.entries(pictures)) put(at(name), text);
  const create = ({ from = 'in', to = 'out', ...rest } = {}) => createRun(at(from), at(to), rest);
  return {
    at,
    create,
    run: (settings) =>
      create(settings)
        .run()
        .then((report) => ({ ...report, notices: messagesOf(report.notices) })),
    texts: (folder = 'out') => textsIn(at(folder)),
  };
}
