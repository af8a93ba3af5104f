import type { z } from 'zod';
import { checked, errorOf, responderMessageSchema, type CallerMessage } from './envelope';
import { entryOf } from './tables';
import type { EventTable, InputOf, OutputOf, ProgressOf, RequestTable } from './tables';

export interface CallOptions<Progress = never> {
  /** Rejects the call at once, and tells the other side to stop. */
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}

interface PendingCall {
  reply(value: unknown): void;
  progress(value: unknown): void;
  fail(error: unknown): void;
}

/** The asking end of a connection between two processes. */
export class Caller<Requests extends RequestTable, Events extends EventTable> {
  readonly #pending = new Map<number, PendingCall>();
  readonly #listeners = new Map<string, Set<(value: never) => void>>();
  #nextId = 0;

  constructor(
    private readonly requests: Requests,
    private readonly events: Events,
    private readonly send: (message: CallerMessage) => void,
  ) {}

  request<Name extends keyof Requests & string>(
    name: Name,
    input: InputOf<Requests[Name]>,
    { signal, onProgress }: CallOptions<ProgressOf<Requests[Name]>> = {},
  ): Promise<OutputOf<Requests[Name]>> {
    const { output, progress } = this.requests[name] as Requests[Name];
    const id = this.#nextId++;
    const cancel = (): void => {
      this.send({ kind: 'cancel', id });
      this.#pending.get(id)?.fail(signal?.reason);
    };
    return new Promise<OutputOf<Requests[Name]>>((resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener('abort', cancel, { once: true });
      this.#pending.set(id, {
        reply: (value) => resolve(checked(output, value, name) as OutputOf<Requests[Name]>),
        progress: (value) => progress && onProgress?.(checked(progress, value, name) as never),
        fail: reject,
      });
      this.send({ kind: 'request', id, name, value: input, ...(!onProgress && { quiet: true }) });
    }).finally(() => {
      this.#pending.delete(id);
      signal?.removeEventListener('abort', cancel);
    });
  }

  /** Returns a function that stops listening. */
  on<Name extends keyof Events & string>(
    name: Name,
    listener: (value: z.output<Events[Name]>) => void,
  ): () => void {
    const listeners = this.#listeners.get(name) ?? new Set();
    this.#listeners.set(name, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  receive(given: unknown): void {
    const message = checked(responderMessageSchema, given, 'reply');
    if (message.kind === 'event') return this.#announce(message.name, message.value);
    const call = this.#pending.get(message.id);
    try {
      if (message.kind === 'failure') call?.fail(errorOf(message.failure));
      else call?.[message.kind](message.value);
    } catch (error) {
      call?.fail(error);
    }
  }

  /** For when the other side has gone. */
  failAll(error: Error): void {
    for (const call of this.#pending.values()) call.fail(error);
  }

  #announce(name: string, given: unknown): void {
    const schema = entryOf(this.events, name);
    if (!schema) throw new Error(`There is no event "${name}".`);
    const value = checked(schema, given, name);
    for (const listener of this.#listeners.get(name) ?? []) listener(value as never);
  }
}
