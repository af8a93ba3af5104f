// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- It declares a module, so it cannot be imported.
/// <reference path="./libraw-wasm.d.ts" />
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { Metadata } from 'libraw-wasm';
import type { Handle } from 'libraw-wasm/dist/libraw.js';
import pLimit from 'p-limit';
import { DecodeError, truncated } from '../common/bytes/decode-error';

// Node's types leave it out.
declare const WebAssembly: {
  Memory: new (pages: object) => { readonly buffer: SharedArrayBuffer };
};

export type Facts = Metadata & Required<Pick<Metadata, 'color_data' | 'iwidth' | 'iheight'>>;

/** What LibRaw knows once it has unpacked a file, and its wrapper does not hand out. */
export interface HiddenFacts {
  /** The colours of 6 × 6 sites. */
  readonly xTrans: readonly number[];
  /** To add to the common level: one for each colour, a pattern's height and width, and its levels. */
  readonly blacks: readonly number[];
  /** How many readings could not be decoded. */
  readonly errors: number;
}

export interface RawFile extends Pick<Handle, 'rawImageData' | 'imageData' | 'thumbnailData'> {
  facts(): Facts;
  hiddenFacts(): HiddenFacts;
  /** Whether a decoder has run out of bytes. */
  endedEarly(): boolean;
}

/** Where members lie in the `LibRaw` object of the one build that package.json pins. */
const OFFSETS = { filters: 544, xTrans: 548, blacks: 136_628, black: 153_044, errors: 381_680 };
const BLACKS = 4104;
/** Of 64 KiB, as the module was built for. */
const PAGES = { initial: 4096, maximum: 32_768, shared: true };
const IDLE_MS = 5000;

/** For the few files whose colours LibRaw must put together: as the camera saw them, less the black. */
const SETTINGS = {
  useCameraWb: true,
  noAutoScale: true,
  noAutoBright: true,
  adjustMaximumThr: 0,
  outputColor: 0,
  outputBps: 16,
  gamm: [1, 1, 0, 0, 0, 0],
  userFlip: 0,
};

interface Library {
  readonly LibRaw: new () => Handle;
  readonly memory: { readonly buffer: SharedArrayBuffer };
  readonly complaints: Set<string>;
}

async function load(): Promise<Library> {
  const { default: instantiate } = await import('libraw-wasm/dist/libraw.js');
  const path = createRequire(import.meta.url).resolve('libraw-wasm/dist/libraw.wasm');
  const [memory, complaints] = [new WebAssembly.Memory(PAGES), new Set<string>()];
  const note = (line: string): void => void complaints.add(line);
  const given = { wasmBinary: await readFile(path), wasmMemory: memory };
  return { ...(await instantiate({ ...given, print: note, printErr: note })), memory, complaints };
}

function hiddenFactsOf(handle: Handle, { memory: { buffer } }: Library): HiddenFacts {
  const view = new DataView(buffer);
  const object = view.getUint32(handle.$$.ptr, true);
  const word = (offset: number): number => view.getUint32(object + offset, true);
  const { filters, color_data: color } = handle.metadata(true);
  if (word(OFFSETS.filters) !== filters || word(OFFSETS.black) !== color?.black)
    throw new DecodeError('this build of LibRaw is not the one that Lozenge was made for');
  return {
    xTrans: [...new Uint8Array(buffer, object + OFFSETS.xTrans, 36)],
    // Signed, since a level may be below the common one.
    blacks: [...new Int32Array(buffer, object + OFFSETS.blacks, BLACKS)],
    errors: word(OFFSETS.errors),
  };
}

const turns = pLimit(1);
/** Its memory never shrinks, so it is kept only while files keep coming. */
let library: Library | undefined;
let idle: NodeJS.Timeout | undefined;

/** Whatever LibRaw throws is a bare pointer, so only the stage and its complaints say what is wrong. */
export function withLibRaw<Result>(
  bytes: Uint8Array,
  use: (file: RawFile) => Result,
): Promise<Result> {
  return turns(async () => {
    const own = library ?? (await load());
    // A failure leaves its stack in disorder, so it is kept only after a success.
    library = undefined;
    own.complaints.clear();
    const endedEarly = (): boolean =>
      [...own.complaints].some((line) => /(Unexpected|Premature) end of/.test(line));
    const attempt = <Value>(problem: string, call: () => Value): Value => {
      try {
        return call();
      } catch {
        throw endedEarly() ? truncated() : new DecodeError(problem);
      }
    };
    const unpack = <Value>(call: () => Value): Value =>
      attempt(
        'its RAW data is damaged, too large, or compressed in a way that LibRaw cannot read',
        call,
      );

    const handle = new own.LibRaw();
    attempt('it is a damaged RAW file, or one from a camera that LibRaw does not know', () =>
      handle.open(bytes, SETTINGS),
    );
    const result = use({
      endedEarly,
      facts: () => handle.metadata(true) as Facts,
      hiddenFacts: () => hiddenFactsOf(handle, own),
      rawImageData: () => unpack(() => handle.rawImageData()),
      imageData: () =>
        unpack(() => {
          // After `rawImageData`, the wrapper would skip the processing and give nonsense.
          handle.open(bytes, SETTINGS);
          return handle.imageData();
        }),
      thumbnailData: () => unpack(() => handle.thumbnailData()),
    });
    handle.delete();
    library = own;
    clearTimeout(idle);
    idle = setTimeout(() => (library = undefined), IDLE_MS).unref();
    return result;
  });
}
