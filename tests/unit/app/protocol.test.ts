import { PassThrough } from 'node:stream';
import { onMessage, sendMessage } from '@main/system/processes/message-stream';
import { createDocument, withAnimation } from '@shared/document/create';
import { documentSchema } from '@shared/document/schema';
import { GpuError, UserError } from '@shared/base/errors';
import { memorySource } from '@shared/pixels/pixel-source';
import { Caller } from '@shared/protocol/caller';
import { Responder } from '@shared/protocol/responder';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { randomPixels } from '../../support/pictures';

const requests = { double: { input: z.number(), output: z.number(), progress: z.number() } };
const events = { said: z.string() };

function connect(double) {
  const errors = [];
  const responder = new Responder({
    requests,
    handlers: { double },
    send: (message) => queueMicrotask(() => caller.receive(structuredClone(message))),
    onError: (error) => errors.push(error),
  });
  const caller = new Caller(requests, events, (message) => responder.receive(message));
  return { caller, responder, errors };
}

describe('a connection', () => {
  test('carries progress, replies and events', async () => {
    const { caller, responder } = connect((value, call) => (call.progress(0.5), value * 2));
    const heard = [];
    caller.on('said', (text) => heard.push(text));
    responder.emit('said', 'hello');
    expect(await caller.request('double', 4, { onProgress: (part) => heard.push(part) })).toBe(8);
    expect(heard).toEqual(['hello', 0.5]);
  });

  test.each([UserError, GpuError])('keeps the kind and the sentence of a %o', async (Kind) => {
    const code = Kind === UserError ? ['disk-full'] : [];
    const { caller } = connect(() => Promise.reject(new Kind(...code, 'The disk is full.')));
    const error = await caller.request('double', 1).catch((thrown) => thrown);
    expect([error.constructor, error.message]).toEqual([Kind, 'The disk is full.']);
  });

  test('lets no handler see a bad input, an unknown name or a malformed message', async () => {
    const double = vi.fn();
    const { caller, responder, errors } = connect(double);
    await expect(caller.request('double', '4')).rejects.toThrow('is not valid');
    responder.receive({ kind: 'request', id: 9, name: 'constructor' });
    responder.receive(null);
    expect(errors).toHaveLength(3);
    expect(double).not.toHaveBeenCalled();
  });

  test('refuses a reply of the wrong shape', async () => {
    await expect(connect(() => 'eight').caller.request('double', 4)).rejects.toThrow('not valid');
  });

  test('cancels on both sides', async () => {
    let seen;
    const { caller } = connect((_, { signal }) => ((seen = signal), new Promise(() => {})));
    const controller = new AbortController();
    const pending = caller.request('double', 1, { signal: controller.signal });
    controller.abort();
    await expect(pending).rejects.toMatchObject({ name: 'AbortError' });
    expect(seen.aborted).toBe(true);
  });
});

test('the worker’s messages survive being cut anywhere', () => {
  const message = fc.record({
    text: fc.string(),
    parts: fc.array(fc.uint8Array(), { maxLength: 3 }),
  });
  const property = fc.property(fc.array(message), fc.integer({ min: 1, max: 40 }), (sent, cut) => {
    const written = [];
    const sink = { cork() {}, uncork() {}, write: (part) => written.push(part) };
    for (const { text, parts } of sent)
      sendMessage(sink, { text, parts: parts.map((part) => Buffer.from(part)) });
    const [stream, received, bytes] = [new PassThrough(), [], Buffer.concat(written)];
    onMessage(stream, (value) => received.push(value));
    for (let at = 0; at < bytes.length; at += cut)
      stream.emit('data', bytes.subarray(at, at + cut));
    expect(received).toEqual(sent);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

describe('the schema of a document', () => {
  const source = memorySource('a'.repeat(64), randomPixels(2, 2));
  const document = withAnimation(
    createDocument({ name: 'a.png', reference: `asset:${source.id}`, description: source }),
    { frames: 3, fps: 10 },
  );

  test('passes a document unchanged', () => {
    expect(documentSchema.parse(document)).toEqual(document);
  });

  test('refuses a path as a source', () => {
    const layers = [{ ...document.layers[0], source: '../photo.png' }];
    expect(documentSchema.safeParse({ ...document, layers }).success).toBe(false);
  });
});
