import type { Codec } from '../common/declaration';
import { signature } from '../common/codec/signature';

export const codec: Codec<'jpeg'> = {
  recognises: signature(/^ffd8ff/),
  read: async (source, options) => (await import('./read')).readJpeg(source, options),
  encoding: async (source) => (await import('./encoding')).jpegEncoding(source),
  write: async (input, sink) => (await import('./write')).encodeJpeg(input, sink),
  writerOnGpu: async (...given) => (await import('./write-on-gpu')).jpegWriterOnGpu(...given),
  withoutLocation: async (file) => (await import('./without-location')).cleanEmbeddedJpeg(file),
  copy: async (...given) => (await import('./copy')).copyJpeg(...given),
};
