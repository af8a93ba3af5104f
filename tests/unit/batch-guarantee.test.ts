import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { temporaryFolder } from '../support/paths';
import { createRun, put, textsIn } from '../support/quick-batch';

/** A run is killed after a number of changes to the disk: from then on, none of its changes happen. */
const life = vi.hoisted(() => ({ changesLeft: Infinity }));

vi.mock('node:fs/promises', async (original) => {
  const real = await original();
  const mortal = ['writeFile', 'copyFile', 'rename', 'link', 'unlink', 'rm', 'rmdir', 'mkdir'].map(
    (name) => [
      name,
      (...args) =>
        life.changesLeft-- > 0 ? real[name](...args) : Promise.reject(new Error('dead')),
    ],
  );
  return { ...real, ...Object.fromEntries(mortal) };
});
vi.mock('@main/system/disk/flush', () => ({ flushFile() {}, flushFolder() {} }));
vi.stubEnv('LOZENGE_CACHE', temporaryFolder());

const SEEDED = { seed: 5, numRuns: 30 };
// Some are what a numbered copy of another would be called.
const NAMES = ['a.png', 'b.png', 'c.png', 'a-2.png', 'n-1-2.png', 'sub/a.png'];
const name = fc.constantFrom(...NAMES);
const step = (kind, fields = {}) => fc.record({ kind: fc.constant(kind), ...fields });
const lifetime = fc.nat(45);

async function runFor(changes, from, to, settings) {
  life.changesLeft = changes;
  const report = await createRun(from, to, settings).run();
  const killed = life.changesLeft < 0;
  life.changesLeft = Infinity;
  return { ...report, killed };
}

const steps = fc.array(
  fc.oneof(
    { weight: 4, arbitrary: step('put', { name }) },
    { weight: 4, arbitrary: step('run', { shards: fc.constantFrom(1, 1, 2, 3) }) },
    { weight: 2, arbitrary: step('kill', { lifetime }) },
    step('remove', { name }),
    step('copy', { name, pick: fc.nat() }),
    step('recipe', { op: fc.constantFrom('flip', 'invert') }),
    step('retouch', { pick: fc.nat() }),
    step('delete', { pick: fc.nat() }),
    step('move'),
  ),
  { minLength: 8, maxLength: 20 },
);
const outputs = fc.constantFrom(
  [{}],
  [{ name: 'n-{index}' }],
  [{ name: '{name}-x' }, { name: 'n-{index}', frames: 2 }],
);

/** The picture that an output was made from, unless someone has changed it. */
const pictureOf = (text) => /^\w+\((.+)\)( \d)?$/.exec(text)?.[1];

test('auto gives every input its output and destroys nothing, whatever came before', async () => {
  const holds = async (sequence, outputs, beside) => {
    let root = join(temporaryFolder(), 'place');
    const from = () => join(root, 'in');
    const to = () => join(root, beside ? 'in' : 'out');
    let op = 'flip';
    let count = 10;
    const pick = (items, index) => items[index % items.length];
    const originals = () => Object.entries(textsIn(from())).filter(([, t]) => /^p\d+$/.test(t));
    const made = () => Object.entries(textsIn(to())).filter(([, text]) => pictureOf(text));

    const run = async (changes, shards) => {
      const [before, inputs] = [textsIn(to()), originals()];
      const all = (life) =>
        Promise.all(
          Array.from({ length: shards }, (_, index) =>
            runFor(life, from(), to(), { op, outputs, shard: { index: index + 1, count: shards } }),
          ),
        );
      const reports = await all(changes);
      const after = textsIn(to());
      const atHand = new Set([...Object.values(textsIn(from())), ...inputs.map(([, t]) => t)]);
      for (const [name, text] of Object.entries(before)) {
        if (after[name] === text) continue;
        expect([name, name in after, atHand.has(pictureOf(text))]).toEqual([name, true, true]);
      }
      if (reports[0].killed || inputs.length === 0) return;

      const files = reports.flatMap((report) => report.files);
      expect(reports.map(({ error, failed }) => [error, failed])).toEqual(
        reports.map(() => [null, 0]),
      );
      const taken = files.flatMap((file) => file.outputs);
      expect(new Set(taken).size).toBe(taken.length);
      for (const [name, text] of inputs) {
        const file = files.find(({ input }) => input === join(from(), name));
        const found = file.outputs.flatMap((path) => {
          const given = relative(to(), path).replaceAll('\\', '/');
          const frames = ['-0001', '-0002'].map((n) => after[given.replace(/\.png$/, `${n}$&`)]);
          return frames[0] ? frames : [after[given]];
        });
        const result = `${op}(${text})`;
        expect(found).toEqual(outputs[1] ? [result, `${result} 1`, `${result} 2`] : [result]);
      }
      expect(Object.values(after).filter((text) => text.includes(`${op}(${op}(`))).toEqual([]);
      const again = await all(Infinity);
      expect([again.map(({ done }) => done), textsIn(to())]).toEqual([again.map(() => 0), after]);
    };

    put(join(from(), 'b.png'), 'p1');
    for (const next of [...sequence, { kind: 'run', shards: 1 }]) {
      const [output] = pick(made(), next.pick ?? 0) ?? [];
      const [, original] = pick(originals(), next.pick ?? 0) ?? [];
      if (next.kind === 'put') put(join(from(), next.name), `p${count++}`);
      if (next.kind === 'copy' && original) put(join(from(), next.name), original);
      if (next.kind === 'remove') rmSync(join(from(), next.name), { force: true });
      if (next.kind === 'recipe') ({ op } = next);
      if (next.kind === 'retouch' && output) put(join(to(), output), `retouched ${count++}`);
      if (next.kind === 'delete' && output) rmSync(join(to(), output));
      if (next.kind === 'kill') await run(next.lifetime, 1);
      if (next.kind === 'run') await run(Infinity, next.shards);
      if (next.kind === 'move') {
        cpSync(root, `${root}2`, { recursive: true });
        root += '2';
      }
    }
  };
  await fc.assert(fc.asyncProperty(steps, outputs, fc.boolean(), holds), SEEDED);
});

test('in place, each picture is edited once by each job, however often that is killed', async () => {
  const holds = async (jobs, withCopy) => {
    let folder = join(temporaryFolder(), 'in');
    let expected = { 'a.png': 'a', 'b.png': 'b', 'sub/c.png': 'b' };
    for (const [name, text] of Object.entries(expected)) put(join(folder, name), text);
    const outputs = withCopy ? [{}, { name: '{name}-copy' }] : [{}];
    for (const { op, lifetimes } of jobs) {
      for (const changes of [...lifetimes, Infinity]) {
        const settings = { op, outputs, ifExists: 'overwrite' };
        const { killed, error, failed } = await runFor(changes, folder, folder, settings);
        if (!killed) expect([error, failed]).toEqual([null, 0]);
        if (!killed || (error === null && failed === 0 && !hasOpenJob(folder))) break;
        renameSync(folder, (folder += '2'));
      }
      const edited = Object.entries(expected).map(([name, text]) => [name, `${op}(${text})`]);
      expected = Object.fromEntries(edited);
      const copies = edited.map(([name, text]) => [name.replace('.', '-copy.'), text]);
      expect(textsIn(folder)).toEqual({
        ...expected,
        ...Object.fromEntries(withCopy ? copies : []),
      });
    }
  };
  const job = fc.record({
    op: fc.constantFrom('flip', 'invert'),
    lifetimes: fc.array(lifetime, { maxLength: 3 }),
  });
  const jobs = fc.array(job, { minLength: 1, maxLength: 3 });
  await fc.assert(fc.asyncProperty(jobs, fc.boolean(), holds), SEEDED);
});

/** False if the kill came after the run's very last step, when it had finished in all but name. */
function hasOpenJob(folder) {
  const record = join(folder, '.lozenge-record');
  const pages = existsSync(record) ? readdirSync(record).filter((name) => name[0] !== '.') : [];
  return pages.some((page) => readFileSync(join(record, page), 'utf8').includes('"inPlace":true'));
}
