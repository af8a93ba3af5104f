// Develops DNGs with LibRaw's AHD, as many at once as there are cores, and writes nothing.
// Usage: node libraw-batch.js dcraw_emu|libraw-wasm FILE…
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { availableParallelism, devNull } from 'node:os';
import { promisify } from 'node:util';

const [peer, ...files] = process.argv.slice(2);
const run = promisify(execFile);

async function developHere() {
  const { default: instantiate } = await import('libraw-wasm/dist/libraw.js');
  const binary = createRequire(import.meta.url).resolve('libraw-wasm/dist/libraw.wasm');
  const { LibRaw } = await instantiate({ wasmBinary: readFileSync(binary) });
  for (const file of files) {
    const raw = new LibRaw();
    raw.open(readFileSync(file), { userQual: 3, useCameraWb: true });
    if (!raw.imageData()) throw new Error(`${file} gave no picture.`);
    raw.delete();
  }
}

function developShare(share) {
  if (peer === 'libraw-wasm')
    return run(process.execPath, [import.meta.filename, 'here', ...share]);
  const env = { ...process.env, OMP_NUM_THREADS: '1' };
  return run('dcraw_emu', ['-q', '3', '-w', '-Z', devNull, ...share], { env });
}

const cores = Math.min(availableParallelism(), files.length);
const shares = Array.from({ length: cores }, (_, core) =>
  files.filter((__, index) => index % cores === core),
);
await (peer === 'here' ? developHere() : Promise.all(shares.map(developShare)));
