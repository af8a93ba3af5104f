// The package's own entry starts a browser's worker. This is the module behind it.
declare module 'libraw-wasm/dist/libraw.js' {
  import type * as Wrapped from 'libraw-wasm';

  export interface Handle {
    /** Where the C++ object is. */
    readonly $$: { readonly ptr: number };
    open(bytes: Uint8Array, settings: object): void;
    metadata(full: true): Wrapped.Metadata;
    rawImageData(): Wrapped.RawSensorData | undefined;
    imageData(): Wrapped.RawImageData | undefined;
    thumbnailData(): Wrapped.ThumbnailImageData | undefined;
    delete(): void;
  }

  export default function instantiate(options: {
    wasmBinary: Uint8Array;
    wasmMemory: unknown;
    print(line: string): void;
    printErr(line: string): void;
  }): Promise<{ LibRaw: new () => Handle }>;
}
