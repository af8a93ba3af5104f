// Loaded with --require, it makes a batch's child process go wrong over files with certain names.
const { appendFileSync, promises } = process.getBuiltinModule('fs');

async function fillTheDisk() {
  const file = await promises.open(__filename);
  Object.getPrototypeOf(file).sync = () =>
    Promise.reject(Object.assign(new Error('no space left on device'), { code: 'ENOSPC' }));
  await file.close();
}

function loseTheDevice() {
  const { prototype } = globalThis.GPUDevice;
  const { pushErrorScope } = prototype;
  prototype.pushErrorScope = function (filter) {
    this.destroy();
    return pushErrorScope.call(this, filter);
  };
}

if (process.argv[1].endsWith('batch-process.js')) {
  if (process.env.CHILD_LIST) appendFileSync(process.env.CHILD_LIST, `${process.pid}\n`);
  if (process.env.DRIVER_CRASHES && !process.env.LOZENGE_ADAPTER)
    process.kill(process.pid, 'SIGKILL');
  // A listener added now would let messages through before the program has its own.
  const { emit, send } = process;
  let announce;
  const ready = new Promise((resolve) => (announce = resolve));
  process.send = function (message, ...rest) {
    if (message.kind === 'ready') announce();
    return send.call(this, message, ...rest);
  };
  process.emit = function (event, message, ...rest) {
    if (event !== 'message') return emit.call(this, event, message, ...rest);
    void ready.then(async () => {
      const { input } = message.task;
      if (input.includes('crash')) process.kill(process.pid, 'SIGKILL');
      if (input.includes('lose-device')) loseTheDevice();
      if (input.includes('fill-disk')) await fillTheDisk();
      if (!input.includes('hang')) emit.call(this, event, message, ...rest);
    });
    return true;
  };
}
