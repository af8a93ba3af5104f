import { spawn } from 'node:child_process';
import { hasDisplay } from '../../main/system/runtime/launch';

/** Starts Xvfb. `name` is what DISPLAY must be to use it. */
export async function startDisplay() {
  // With -displayfd, Xvfb takes a free number and prints it once it is ready for clients.
  const options = '-displayfd 1 -screen 0 1920x1200x24 -nolisten tcp -noreset'.split(' ');
  const server = spawn('Xvfb', options, { stdio: ['ignore', 'pipe', 'pipe'] });
  const stop = () => {
    server.kill();
    process.off('exit', stop);
  };
  process.once('exit', stop);

  let log = '';
  server.stderr.on('data', (text) => (log += text));
  const number = await new Promise((resolve, reject) => {
    server.stdout.once('data', (text) => resolve(String(text).trim()));
    server.once('close', () => reject(new Error(`Xvfb stopped before it was ready.\n${log}`)));
    server.once('error', () =>
      reject(new Error('The app tests need a display or Xvfb. Run "npm run setup" to get it.')),
    );
  });
  return { name: `:${number}`, stop };
}

/** Starts Xvfb and sets DISPLAY if there is no display. Returns a function that undoes it. */
export async function ensureDisplay() {
  if (hasDisplay()) return () => {};
  const { name, stop } = await startDisplay();
  process.env.DISPLAY = name;
  return () => {
    stop();
    delete process.env.DISPLAY;
  };
}
