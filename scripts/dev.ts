import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { watch } from 'chokidar';
import { createServer } from 'vite';
import { projectRoot } from '../main/system/runtime/locations';
import { fingerprint } from './build/fingerprint';
import { targets } from './build/targets';
import { prepareForWindow, startEditor } from './editor';
import { runScript } from './run-script';

const restartingTargets = ['app', 'worker'];
const quietMilliseconds = 150;
/** An editor that had to restart for another display would end the session. Only Linux reads it. */
const switches = [`--ozone-platform=${process.env.DISPLAY ? 'x11' : 'wayland'}`];

/** Builds in another process, because a build changes the NODE_ENV that the dev server reads. */
async function build(): Promise<boolean> {
  const args = ['--import', 'tsx', 'scripts/build.ts', ...restartingTargets];
  const [status] = await once(
    spawn(process.execPath, args, { cwd: projectRoot, stdio: 'inherit' }),
    'exit',
  );
  return status === 0;
}

/** Returns a function that rebuilds, and restarts the editor if its code came out different. */
function editorRefresher(address: string): () => Promise<void> {
  let editor: ChildProcess | undefined;
  let runningCode: string | undefined;
  const endSession = (status: number | null): never => process.exit(status ?? 1);

  return async () => {
    if (!(await build())) return;
    const code = fingerprint(restartingTargets.map((name) => join(projectRoot, 'dist', name)));
    if (code === runningCode) return;
    runningCode = code;
    if (editor) {
      editor.off('exit', endSession).kill();
      await once(editor, 'exit');
    }
    editor = startEditor({ LOZENGE_DEV_URL: address }, switches).once('exit', endSession);
  };
}

await runScript(async () => {
  await prepareForWindow();
  const server = await createServer({ configFile: join(projectRoot, 'vite.config.ts') });
  const address = (await server.listen()).resolvedUrls?.local[0];
  if (address === undefined) throw new Error('The development server has no address.');
  console.log(`Serving the renderer at ${address}`);

  const refresh = editorRefresher(address);
  let refreshed = refresh();
  let timer: NodeJS.Timeout | undefined;
  const options = { cwd: projectRoot, ignoreInitial: true, ignored: /(^|[/\\])\.cache([/\\]|$)/ };
  watch(targets.app.sources, options).on('all', () => {
    clearTimeout(timer);
    timer = setTimeout(() => (refreshed = refreshed.then(refresh)), quietMilliseconds);
  });
});
