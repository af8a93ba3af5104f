import type { Engine } from '@shared/engine/engine';
import { messageOf } from '@shared/base/errors';
import { FORMAT_NAMES, OUTPUT_FORMAT_NAMES } from '@shared/files/formats/formats';
import { memorySource } from '@shared/pixels/pixel-source';
import { MAX_PIXELS, MAX_SIDE } from '@shared/pixels/pixels';
import { Planner } from '@shared/planning/planner';
import { version } from '../../package.json';
import { loadSharp } from '../system/vips';
import { engineOn } from '../system/gpu/gpu-engine';
import { openGpu, type GpuDescription } from '../system/gpu/open-gpu';
import { isCheckout } from '../system/runtime/locations';
import { FileResources } from './open/file-resources';

interface Diagnosis {
  readonly version: string;
  readonly platform: string;
  readonly node: string;
  readonly adapter: (GpuDescription & { readonly type: 'hardware' | 'software' }) | null;
  readonly limits: Readonly<Record<string, number>>;
  readonly codecs: {
    readonly read: readonly string[];
    readonly write: readonly string[];
    readonly libvips: string | null;
  };
  /** What would make Lozenge quicker here. */
  readonly advice: string | null;
  /** Empty when all is well. */
  readonly problems: readonly string[];
}

/** Getting a device does not prove that it computes. */
async function flipsTwoPixels(engine: Engine): Promise<boolean> {
  const data = Uint8Array.of(1, 2, 3, 4, 5, 6, 7, 8);
  const planner = new Planner(engine, new FileResources());
  const source = planner.source(memorySource('check', { width: 2, height: 1, format: 'u8', data }));
  const flipped = await planner.stack(source, [{ op: 'flip', values: {} }]);
  return (await engine.read(flipped.at(0))).data.join('') === '56781234';
}

async function examineGpu(): Promise<Pick<Diagnosis, 'adapter' | 'limits'>> {
  const gpu = await openGpu();
  const { device, description, close } = gpu;
  try {
    const engine = engineOn(gpu);
    if (!(await flipsTwoPixels(engine))) throw new Error(`${description.name} gave wrong pixels.`);
    const { maxBufferSize, maxStorageBufferBindingSize, maxTextureDimension2D } = device.limits;
    const tileBudget = engine.settings.budget;
    return {
      adapter: { ...description, type: description.software ? 'software' : 'hardware' },
      limits: { maxBufferSize, maxStorageBufferBindingSize, maxTextureDimension2D, tileBudget },
    };
  } finally {
    close();
  }
}

export function adviceFor(adapter: GpuDescription | null | undefined): string | null {
  const unasked = adapter?.name === 'SwiftShader' && !process.env.LOZENGE_ADAPTER;
  if (!unasked || process.platform !== 'linux') return null;
  const remedy =
    isCheckout && process.arch === 'x64'
      ? 'Run "npm run setup" to fetch it.'
      : 'Install mesa-vulkan-drivers 25 or later, on Debian 12 from bookworm-backports.';
  return `Without a GPU, Mesa's llvmpipe writes files several times as fast. ${remedy}`;
}

/** What this machine can do, found by trying. It never throws: failures are in `problems`. */
export async function diagnose(): Promise<Diagnosis> {
  const problems: string[] = [];
  const note = (error: unknown): undefined => void problems.push(messageOf(error));
  const [gpu, sharp] = await Promise.all([examineGpu().catch(note), loadSharp().catch(note)]);
  return {
    version,
    platform: `${process.platform} ${process.arch}`,
    node: process.versions.node,
    adapter: gpu?.adapter ?? null,
    limits: { maxSide: MAX_SIDE, maxPixels: MAX_PIXELS, ...gpu?.limits },
    codecs: {
      read: sharp ? FORMAT_NAMES : [],
      write: sharp ? OUTPUT_FORMAT_NAMES : [],
      libvips: sharp?.versions.vips ?? null,
    },
    advice: adviceFor(gpu?.adapter),
    problems,
  };
}

/** The report as labelled lines, for the terminal and the editor alike. */
export function describeDiagnosis(diagnosis: Diagnosis): [string, string][] {
  const { adapter, advice, limits, codecs } = diagnosis;
  return [
    ['Lozenge', `${diagnosis.version} on ${diagnosis.platform}, Node ${diagnosis.node}`],
    ['Adapter', adapter ? `${adapter.name} (${adapter.type}, ${adapter.backend})` : 'none'],
    ['Driver', adapter?.driver || 'unknown'],
    ...(advice ? [['Advice', advice] satisfies [string, string]] : []),
    ...Object.entries(limits).map(([name, value]): [string, string] => [
      'Limit',
      `${name} ${value}`,
    ]),
    ['Reads', codecs.read.join(', ')],
    ['Writes', codecs.write.join(', ')],
    ['libvips', codecs.libvips ?? 'missing'],
  ];
}
