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
  // Each message passes through JSON on its way out and in.
  const { parse, stringify } = JSON;
  const { Socket } = process.getBuiltinModule('net');
  const { emit } = Socket.prototype;
  let announce;
  let turn = new Promise((resolve) => (announce = resolve));
  JSON.stringify = (message, ...rest) => {
    if (message?.name === 'gpu.ready') announce();
    return stringify(message, ...rest);
  };
  Socket.prototype.emit = function (event, chunk, ...rest) {
    if (event !== 'data') return emit.call(this, event, chunk, ...rest);
    turn = turn.then(async () => {
      if (chunk.includes('fill-disk')) await fillTheDisk();
      emit.call(this, event, chunk);
    });
    return true;
  };
  JSON.parse = (...given) => {
    const message = parse(...given);
    if (message?.kind !== 'request') return message;
    const { input } = message.value;
    if (input.includes('crash')) process.kill(process.pid, 'SIGKILL');
    if (input.includes('lose-device')) loseTheDevice();
    return input.includes('hang') ? { kind: 'cancel', id: message.id } : message;
  };
}
