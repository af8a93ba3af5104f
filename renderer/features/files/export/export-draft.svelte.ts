import type { Rect, Size } from '@shared/base/geometry/rect';
import type { Document } from '@shared/document/document';
import type { ImageInfo } from '@shared/files/formats/image-info';
import { FORMATS } from '@shared/files/formats/table';
import type { ExportChoices, ExportSetup } from '@shared/files/output/dialog-settings';
import { checkFileNames, fileNameOf, MAX_OUTPUTS } from '@shared/files/output/export-outputs';
import { nextOutput, sizeOfOutput, type ExportOutput } from '@shared/files/output/export-outputs';
import { resizedForExport } from '@shared/files/output/resized';
import type { Rendering } from '@shared/protocol/saving';
import { explainError } from '../../../ui/explain-error';

/** All that the dialog asks. */
export interface ExportAnswer {
  readonly several: boolean;
  /** For one file. */
  readonly choices: ExportChoices;
  /** For several. Empty until they are first looked at. */
  readonly outputs: readonly ExportOutput[];
  /** What `{name}` stands for. */
  readonly stem: string;
}

export interface Exported {
  readonly document: Document;
  readonly canvas: Rect;
  /** Of the file that the document was made from. */
  readonly info: ImageInfo | undefined;
  /** `resized` says that the size is not the picture's, whatever the choices say. */
  setUp(choices: ExportChoices, resized?: boolean): ExportSetup;
}

export interface ExportFile {
  readonly name: string;
  readonly size: Size;
  readonly setup: ExportSetup;
  readonly rendering: Rendering;
}

export function renderingOf({ document, canvas }: Exported, setup: ExportSetup): Rendering {
  return { ...resizedForExport(document, canvas, setup.size), options: setup.options };
}

export function filesOf(exported: Exported, { outputs, stem }: ExportAnswer): ExportFile[] {
  const { document, canvas, info } = exported;
  return outputs.map((output, index) => {
    const sized = resizedForExport(document, canvas, output.size);
    const resized = sized.size !== undefined || sized.document !== document;
    const setup = exported.setUp({ ...output.choices, scale: 1 }, resized);
    const format = FORMATS[setup.settings.format];
    const size = sizeOfOutput(canvas, output.size);
    const date = info?.dateTaken?.slice(0, 10) ?? 'undated';
    const ext = FORMATS[info?.format ?? format.name].extensions[0];
    const name = fileNameOf(output, format, { name: stem, ext, index: index + 1, date, ...size });
    return { name, size, setup, rendering: { ...sized, options: setup.options } };
  });
}

/** The answer as it stands while the dialog is open. */
export class ExportDraft {
  answer: ExportAnswer;
  /** The index of the output that the fields and the preview show. */
  shown = $state(0);
  readonly #named: { readonly files: readonly ExportFile[]; readonly problem?: string };

  constructor(
    readonly exported: Exported,
    initial: ExportAnswer,
  ) {
    this.answer = $state.raw(initial);
    this.#named = $derived.by(() => {
      const files = this.answer.several ? filesOf(exported, this.answer) : [];
      try {
        checkFileNames(files.map(({ name }) => name));
        return { files };
      } catch (error) {
        return { files, problem: explainError(error) };
      }
    });
  }

  /** Empty for one file, whose name is asked for afterwards. */
  get files(): readonly ExportFile[] {
    return this.#named.files;
  }

  get problem(): string | undefined {
    return this.#named.problem;
  }

  get output(): ExportOutput | undefined {
    return this.answer.several ? this.answer.outputs[this.shown] : undefined;
  }

  get setup(): ExportSetup {
    return this.files[this.shown]?.setup ?? this.exported.setUp(this.answer.choices);
  }

  get rendering(): Rendering {
    return this.files[this.shown]?.rendering ?? renderingOf(this.exported, this.setup);
  }

  get canAdd(): boolean {
    return this.answer.outputs.length < MAX_OUTPUTS;
  }

  change(changes: Partial<ExportAnswer>): void {
    this.answer = { ...this.answer, ...changes };
  }

  /** The first list is the one file as it is set, and the same at twice the size. */
  setSeveral(several: boolean): void {
    const { choices, outputs } = this.answer;
    const first = { choices: { ...choices, format: this.setup.settings.format } };
    const seeded = outputs.length > 0 ? outputs : [first, nextOutput([first], first)];
    this.change({ several, outputs: seeded });
  }

  choose(changes: ExportChoices): void {
    const { output } = this;
    if (output) this.setOutput({ ...output, choices: { ...output.choices, ...changes } });
    else this.change({ choices: { ...this.answer.choices, ...changes } });
  }

  setOutput(output: ExportOutput): void {
    this.change({ outputs: this.answer.outputs.with(this.shown, output) });
  }

  add(): void {
    const { outputs } = this.answer;
    if (!this.output) return;
    this.change({ outputs: [...outputs, nextOutput(outputs, this.output)] });
    this.shown = outputs.length;
  }

  remove(index: number): void {
    if (this.shown >= index && this.shown > 0) this.shown--;
    this.change({ outputs: this.answer.outputs.toSpliced(index, 1) });
  }
}
