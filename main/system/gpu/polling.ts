// While a GPU promise is pending, Dawn polls by calling the global setImmediate again and again,
// which keeps a core fully busy. It has no setting for this, so the global is wrapped.

/** How long a timer of one millisecond takes. On Windows it waits for the clock's next tick. */
const TIMER_MILLISECONDS = process.platform === 'win32' ? 15.625 : 1;

/** Short waits keep the quick poll, so that they do not each cost a timer. */
let quickPollMilliseconds = 1.5 * TIMER_MILLISECONDS;

/** Dawn's callback is native and nameless. Promise resolvers are too, but take an argument. */
function isDawnPoll(callback: unknown): callback is () => void {
  return (
    typeof callback === 'function' &&
    callback.name === '' &&
    callback.length === 0 &&
    callback.toString() === 'function () { [native code] }'
  );
}

let wrapped = false;
let polling = false;
/** When a wait last began, or more work was submitted. */
let stirred = 0;

function wrapSetImmediate(): void {
  globalThis.setImmediate = new Proxy(setImmediate, {
    apply(immediately, receiver: unknown, args: unknown[]): unknown {
      const [callback] = args;
      if (!isDawnPoll(callback)) return Reflect.apply(immediately, receiver, args);

      if (!polling) stirred = performance.now();
      const poll = (): void => {
        polling = true;
        try {
          callback();
        } finally {
          polling = false;
        }
      };
      return performance.now() - stirred < quickPollMilliseconds
        ? immediately(poll)
        : setTimeout(poll, 1);
    },
  });
}

/** Makes Dawn sleep between polls once a wait has proved long. Other callers are not affected. */
export function calmPolling(queue: GPUQueue): void {
  if (!wrapped) wrapSetImmediate();
  wrapped = true;
  const submit = queue.submit.bind(queue);
  queue.submit = (commands) => {
    submit(commands);
    stirred = performance.now();
  };
}

/** For a process that has better uses for its cores than to answer a millisecond sooner. */
export function pollPatiently(): void {
  quickPollMilliseconds = TIMER_MILLISECONDS - 1;
}
