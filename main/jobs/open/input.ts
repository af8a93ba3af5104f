import type { ReadOptions } from '@shared/files/formats/read-options';
import type { Size } from '@shared/base/geometry/rect';
import type { Notice } from '@shared/base/notices';
import { SRGB } from '@shared/pixels/color/color-space';
import type { Document } from '@shared/document/document';
import type { Engine } from '@shared/engine/engine';
import type { FieldValues } from '@shared/files/fields/values';
import { kindOfPath } from '@shared/files/formats/formats';
import type { ImageInfo } from '@shared/files/formats/image-info';
import type { PixelSource } from '@shared/pixels/pixel-source';
import type { Plan } from '@shared/imaging/plans/plan';
import type { Edit } from '@shared/operations/declaring/operation';
import type { Planner, PlanOptions } from '@shared/planning/planner';
import { openImage, readImageInfo } from '../../formats';
import type { OpenedImage } from '../../formats/common/codec/opened-image';
import type { AssetReader } from '../../formats/common/layers/writing';
import type { OpenOptions } from '../../formats';
import type { AssetStore } from '../../storage/asset-store';
import { sidecarToUse } from '../../storage/folder/find-sidecar';

export interface InputOptions extends PlanOptions {
  /** For the text of a template. Without them its fields stay as they are written. */
  readonly fields?: FieldValues | undefined;
}

/** What edits can be applied to: a picture, a document or a volume. */
export interface Input {
  /** Absent from a volume of slices, and from the editor's documents. */
  readonly path?: string;
  /** Holds the edits that the picture at `path` was opened with. */
  readonly sidecar?: string;
  /** For a file that has layers, or a sidecar. */
  readonly document?: Document;
  /** A planner that can load the document's assets. */
  plannerFor?(engine: Engine): Planner;
  /** Present if a picture has been put into a template, which `document` then only stands for. */
  readonly template?: {
    readonly photo: Input;
    /** Those that fields are looked for in. */
    readonly texts: readonly string[];
    documentFor(engine: Engine, options: InputOptions): Promise<Document>;
    /** The same, with all that it needs in the store. */
    storedIn(store: AssetStore, engine: Engine, options: InputOptions): Promise<Document>;
  };
  readonly readAsset?: AssetReader;
  readonly frames: number;
  /** Present if the frames do not play as the original's do. */
  readonly fps?: number | undefined;
  /** Gives the metadata and the timing. */
  readonly original: OpenedImage | undefined;
  /** Sentences for the user about what reading left out. */
  readonly notices: readonly Notice[];
  /** Whether `plan` gives the file's own merged picture, and so needs none of its layers. */
  readonly plansMerged?: boolean;
  readonly plan: (planner: Planner, options: InputOptions) => Promise<Plan>;
  close(): Promise<void>;
}

export interface InputInfo extends ImageInfo {
  readonly layers: number;
}

/** Decodes no pixels. */
export async function readInputInfo(path: string, options: ReadOptions = {}): Promise<InputInfo> {
  if (kindOfPath(path) === 'project')
    return (await import('./project-input')).readProjectInfo(path);
  if (kindOfPath(path) === 'layered')
    return (await import('./layered-input')).readLayeredInfo(path);
  return { ...(await readImageInfo(path, options)), layers: 1 };
}

export async function openInput(path: string, options: OpenOptions = {}): Promise<Input> {
  if (options.template === undefined) return openFile(path, options);
  const { openTemplateInput } = await import('./template-input');
  return openTemplateInput(options.template, await openFile(path, options), options);
}

async function openFile(path: string, options: OpenOptions): Promise<Input> {
  if (kindOfPath(path) === 'project')
    return (await import('./project-input')).openProjectInput(path, options);
  if (kindOfPath(path) === 'layered')
    return (await import('./layered-input')).openLayeredInput(path, options);
  const sidecar = await sidecarToUse(path, options);
  if (sidecar) return (await import('./edited-input')).openEditedInput(path, sidecar.path, options);
  const image = await openImage(path, options);
  return {
    path,
    frames: image.frames,
    original: image,
    notices: image.notices,
    plan(planner, planOptions) {
      const page = planner.source(image.page(planOptions.moment?.frame ?? 0), planOptions);
      // A page at its own size knows nothing of the others, which a stack must not leave out.
      return Promise.resolve({ ...page, slices: planner.source(image).slices });
    },
    close: () => image.close(),
  };
}

export async function planInput(
  planner: Planner,
  input: Input,
  operations: readonly Edit[] = [],
  options: InputOptions = {},
): Promise<Plan> {
  return planner.stack(await input.plan(planner, options), operations, options);
}

/** Slices that come from somewhere other than one picture file. */
export function volumeInput(source: PixelSource): Input {
  return {
    frames: source.frames,
    original: undefined,
    notices: [],
    plan: (planner, options) => Promise.resolve(planner.source(source, options)),
    close: () => Promise.resolve(),
  };
}

/** A source of the right size and no pixels, for working out the size of a result. */
export function standIn({ width, height }: Size): PixelSource {
  const read = (): Promise<never> => Promise.reject(new Error('A stand-in has no pixels.'));
  const id = `stand-in-${width}x${height}`;
  return { id, width, height, format: 'u8', space: SRGB, opaque: false, frames: 1, read };
}
