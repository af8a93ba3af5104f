import type { Codec } from '../common/declaration';
import { signature } from '../common/codec/signature';

export const codec: Codec<'png'> = {
  recognises: signature(/^89504e470d0a1a0a/),
  read: async (source) => (await import('./read')).readPng(source),
  encoding: async (source) => (await import('./encoding')).pngEncoding(source),
  withoutLocation: async (file) => (await import('./without-location')).cleanEmbeddedPng(file),
  write: async (input, sink) => (await import('./write')).encodePng(input, sink),
  rewrap: async (bytes, _original, metadata, sink) =>
    (await import('./rewrap')).rewrapPng(bytes, metadata, sink),
};
