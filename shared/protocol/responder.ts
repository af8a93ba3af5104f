import type { z } from 'zod';
import { problemOf } from '../base/errors';
import { callerMessageSchema, checked, type ResponderMessage } from './envelope';
import { entryOf } from './tables';
import type { EventTable, InputOf, OutputOf, ProgressOf, RequestTable } from './tables';

export interface Call<Progress = never> {
  /** Aborted when the caller cancels or goes away. */
  readonly signal: AbortSignal;
  progress(value: Progress): void;
}

export type Handlers<Requests extends RequestTable> = {
  readonly [Name in keyof Requests]: (
    input: InputOf<Requests[Name]>,
    call: Call<ProgressOf<Requests[Name]>>,
  ) => OutputOf<Requests[Name]> | Promise<OutputOf<Requests[Name]>>;
};

interface ResponderOptions<Requests extends RequestTable> {
  readonly requests: Requests;
  readonly handlers: Handlers<Requests>;
  send(message: ResponderMessage): void;
  /** Sees every failure with its detail, of which only the message crosses. */
  onError(error: unknown, subject: string): void;
}

/** The answering end of a connection. No handler sees an input that its schema refuses. */
export class Responder<Requests extends RequestTable, Events extends EventTable> {
  readonly #running = new Map<number, AbortController>();

  constructor(private readonly options: ResponderOptions<Requests>) {}

  receive(given: unknown): void {
    const { data: message, error } = callerMessageSchema.safeParse(given);
    if (!message) this.options.onError(error, 'message');
    else if (message.kind === 'cancel') this.#running.get(message.id)?.abort();
    else void this.#answer(message.id, message.name, message.value, message.quiet);
  }

  emit<Name extends keyof Events & string>(name: Name, value: z.output<Events[Name]>): void {
    this.options.send({ kind: 'event', name, value });
  }

  cancelAll(): void {
    for (const controller of this.#running.values()) controller.abort();
  }

  async #answer(id: number, name: string, given: unknown, quiet = false): Promise<void> {
    const { requests, handlers, send, onError } = this.options;
    const controller = new AbortController();
    const { signal } = controller;
    // A page that reloads counts its ids afresh, so a cancelled call must fall silent.
    const tell = (message: ResponderMessage): void => {
      if (!signal.aborted) send(message);
    };
    this.#running.set(id, controller);
    try {
      const schemas = entryOf(requests, name);
      if (!schemas) throw new Error(`There is no request "${name}".`);
      const value = await handlers[name as keyof Requests](
        checked(schemas.input, given, name) as never,
        {
          signal,
          progress: (report) => (quiet ? undefined : tell({ kind: 'progress', id, value: report })),
        },
      );
      tell({ kind: 'reply', id, value });
    } catch (error) {
      if (!signal.aborted) onError(error, name);
      tell({ kind: 'failure', id, failure: problemOf(error) });
    } finally {
      if (this.#running.get(id) === controller) this.#running.delete(id);
    }
  }
}
