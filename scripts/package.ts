import { statSync } from 'node:fs';
import { relative } from 'node:path';
import { parseArgs } from 'node:util';
import { buildTargets } from './build/build-targets';
import { runBuilder } from './package/builder';
import { buildArchive, buildDeb, type Packing } from './package/linux';
import { stageResources } from './package/resources';
import { clearStamps } from './package/stamps';
import { chooseTargets } from './package/targets';
import { runScript } from './run-script';
import { ensureRuntime } from './setup/electron-runtime';

const OWN_TARGETS: Record<string, (packing: Packing) => Promise<string>> = {
  deb: buildDeb,
  'tar.gz': buildArchive,
};

await runScript(async () => {
  const { values, positionals } = parseArgs({
    options: { quick: { type: 'boolean', default: false } },
    allowPositionals: true,
  });
  const targets = chooseTargets(positionals);
  const stamp = await clearStamps(targets);
  await ensureRuntime();
  await buildTargets();
  await stageResources();

  const { app, made } = await runBuilder(targets.filter((name) => !(name in OWN_TARGETS)));
  for (const [name, make] of Object.entries(OWN_TARGETS)) {
    if (!targets.includes(name)) continue;
    console.log(`Packing the ${name}…`);
    made.push(await make({ app, quick: values.quick }));
  }
  if (!values.quick) await stamp();
  console.log(relative('.', app));
  for (const file of made) {
    console.log(`${relative('.', file)}  ${Math.round(statSync(file).size / 1e6)} MB`);
  }
});
