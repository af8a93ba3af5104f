import { sameSize, sizeOf, type Rect, type Size } from '@shared/base/geometry/rect';
import type { Document } from '@shared/document/document';
import { valuesOfInfo } from '@shared/files/fields/info-values';
import type { FieldValues } from '@shared/files/fields/values';
import type { OutputFormatName } from '@shared/files/formats/formats';
import type { ImageInfo } from '@shared/files/formats/image-info';
import { FORMATS } from '@shared/files/formats/table';
import type { ExportChoices, ExportSetup } from '@shared/files/output/dialog-settings';
import { checkFileNames, fileNameOf, MAX_OUTPUTS } from '@shared/files/output/export-outputs';
import { nextOutput, sizeOfOutput, type ExportOutput } from '@shared/files/output/export-outputs';
import { templateOf } from '@shared/files/output/export-outputs';
import { fillOptions } from '@shared/files/output/fill-options';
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
  /** The name of the folder that the document's file is in. */
  readonly folder: string | undefined;
  /** `resized` says that the size is not the picture's, whatever the choices say. */
  readonly setUp: (choices: ExportChoices, resized?: boolean) => ExportSetup;
}

export interface ExportFile {
  readonly name: string;
  readonly format: OutputFormatName;
  readonly rendering: Rendering;
}

function valuesOf({ info, folder }: Exported, { stem }: ExportAnswer, size: Size): FieldValues {
  const ext = info && FORMATS[info.format].extensions[0];
  return { ...valuesOfInfo(info), ...sizeOf(size), name: stem, index: 1, ext, folder };
}

/** For one file. Throws a `UserError` if a field has no value. */
export function renderingOf(exported: Exported, answer: ExportAnswer): Rendering {
  const { document, canvas } = exported;
  const { size, options } = exported.setUp(answer.choices);
  const filled = fillOptions(options, valuesOf(exported, answer, size ?? canvas));
  return { ...resizedForExport(document, canvas, size), options: filled };
}

function setupOf({ canvas, setUp }: Exported, { size, choices }: ExportOutput): ExportSetup {
  return setUp({ ...choices, scale: 1 }, !sameSize(sizeOfOutput(canvas, size), canvas));
}

function fileOf(exported: Exported, answer: ExportAnswer, output: ExportOutput): ExportFile {
  const { document, canvas } = exported;
  const { settings, options } = setupOf(exported, output);
  const values = valuesOf(exported, answer, sizeOfOutput(canvas, output.size));
  return {
    name: fileNameOf(output, FORMATS[settings.format], values),
    format: settings.format,
    rendering: {
      ...resizedForExport(document, canvas, output.size),
      options: fillOptions(options, values),
    },
  };
}

/** For several. Throws a `UserError` if a field has no value, or two files have one name. */
export function filesOf(exported: Exported, answer: ExportAnswer): ExportFile[] {
  const files = answer.outputs.map((output) => fileOf(exported, answer, output));
  checkFileNames(files.map(({ name }) => name));
  return files;
}

/** The result, or else why there is none. */
function attempt<Result>(work: () => Result): { result?: Result; problem?: string } {
  try {
    return { result: work() };
  } catch (error) {
    return { problem: explainError(error) };
  }
}

/** The answer as it stands while the dialog is open. */
export class ExportDraft {
  answer: ExportAnswer;
  /** The index of the output that the fields and the preview show. */
  shown = $state(0);

  constructor(
    readonly exported: Exported,
    initial: ExportAnswer,
  ) {
    this.answer = $state.raw(initial);
  }

  /** Empty for one file, whose name is asked for afterwards. */
  get files(): readonly { name: string; size: Size }[] {
    const { exported, answer } = this;
    return (answer.several ? answer.outputs : []).map((output) => ({
      name: attempt(() => fileOf(exported, answer, output)).result?.name ?? templateOf(output),
      size: sizeOfOutput(exported.canvas, output.size),
    }));
  }

  /** Why it cannot be exported as it is. */
  get problem(): string | undefined {
    const { exported, answer } = this;
    return attempt(() => (answer.several ? filesOf : renderingOf)(exported, answer)).problem;
  }

  get output(): ExportOutput | undefined {
    return this.answer.several ? this.answer.outputs[this.shown] : undefined;
  }

  get setup(): ExportSetup {
    const { exported, output } = this;
    return output ? setupOf(exported, output) : exported.setUp(this.answer.choices);
  }

  get rendering(): Rendering | undefined {
    const { exported, answer, output } = this;
    return attempt(() =>
      output ? fileOf(exported, answer, output).rendering : renderingOf(exported, answer),
    ).result;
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
