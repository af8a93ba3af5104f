import { Socket } from 'node:net';
import { Caller } from '@shared/protocol/caller';
import { Responder, type Handlers } from '@shared/protocol/responder';
import type { EventTable, RequestTable } from '@shared/protocol/tables';
import { onMessage, sendMessage } from './message-stream';

/** The descriptor of the pipe between a child and its parent. */
export const PIPE = 3;

export interface Side<Asks, Answers extends RequestTable, Events> {
  /** What this side may request of the other. */
  readonly asks: Asks;
  readonly answers: Answers;
  readonly handlers: Handlers<Answers>;
  /** What the child announces. */
  readonly events: Events;
  onError(error: unknown, subject: string): void;
}

/** One end of a pipe, over which either side may ask and answer. */
export class Connection<
  Asks extends RequestTable,
  Answers extends RequestTable,
  Events extends EventTable,
> {
  readonly caller: Caller<Asks, Events>;
  readonly responder: Responder<Answers, Events>;

  constructor(
    readonly pipe: Socket,
    { asks, answers, handlers, events, onError }: Side<Asks, Answers, Events>,
  ) {
    const send = (message: unknown): void => sendMessage(pipe, message);
    this.caller = new Caller(asks, events, send);
    this.responder = new Responder({ requests: answers, handlers, send, onError });
    onMessage(pipe, (message) => {
      const { kind } = message as { kind?: unknown };
      (kind === 'request' || kind === 'cancel' ? this.responder : this.caller).receive(message);
    });
    pipe.on('error', (error) => onError(error, 'pipe'));
    pipe.once('close', () => this.responder.cancelAll());
  }
}

/** The child's end. `onGone` is called however the parent ends, even by kill -9. */
export function connectToParent<
  Asks extends RequestTable,
  Answers extends RequestTable,
  Events extends EventTable,
>(
  side: Omit<Side<Asks, Answers, Events>, 'onError'>,
  onGone: () => void,
): Connection<Asks, Answers, Events> {
  const connection = new Connection(new Socket({ fd: PIPE }), {
    ...side,
    onError: (error, subject) => console.error(subject, error),
  });
  // The parent reads stderr, and may not be there to.
  process.stderr.on('error', () => undefined);
  connection.pipe.once('close', () => {
    connection.caller.failAll(AbortSignal.abort().reason as Error);
    onGone();
  });
  return connection;
}

/** Time for work that has been stopped to answer, and to remove its temporary files. */
const TIDYING_MILLISECONDS = 2000;

export function exitSoon(): void {
  setTimeout(() => process.exit(), TIDYING_MILLISECONDS).unref();
}
