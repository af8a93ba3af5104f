import { peek } from '../common/bytes/byte-source';
import type { Binder } from '../common/codec/book';
import type { Codec } from '../common/declaration';

const MARK = '%PDF-';
/** Readers allow this much before the mark, where a mail program may have left its headers. */
const LEAD_BYTES = 1024;

const bind: Binder = async (...given) => (await import('./write')).bindPdf(...given);

export const codec: Codec<'pdf'> = {
  recognises: (source, extension) =>
    peek(source, 0, extension === 'pdf' ? LEAD_BYTES : MARK.length).includes(MARK),
  read: async (source, options) => (await import('./read')).readPdf(source, options),
  write: (input, sink) => bind(sink, (book) => book.add(input)),
  bind,
  canEmbed: async (bytes) => (await import('./pictures')).canEmbed(bytes),
};
