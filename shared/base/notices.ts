import type { NextStep } from './error-codes';

/** Each code with its meaning. Scripts act on them, so each keeps its name. */
export const NOTICE_KINDS = {
  'maybe-damaged': 'The file could be read, but part of it may be wrong or missing.',
  'content-dropped': 'A part of the file, such as a video or a script, was left out.',
  'frames-dropped': 'Some frames or pages were left out.',
  'timing-changed': 'The frames do not have the timing that they had.',
  'not-animated': 'Values change over time, but there is one frame.',
  'layers-changed': 'Layers were merged, turned into pixels or simplified.',
  'edits-left-out': 'Some edits of a template suit only the picture that it was designed on.',
  'fonts-missing': 'A font is not installed, so another stands in once its text is edited.',
  'text-crowded':
    'Text in a template had too little room for this picture’s words, so look at the result.',
  'history-dropped': 'Some steps of a project’s history were left out.',
  'color-changed': 'Colours were converted, or a profile was ignored.',
  'depth-reduced': 'The output has fewer bits, or bright light was clipped.',
  'quality-reduced': 'The output is compressed again, or more than was asked.',
  'size-changed': 'A picture was scaled to fit beside others.',
  'source-kept': 'The output has its source’s own compression, since a new one would be larger.',
  'format-changed': 'The output does not have its source’s format.',
  'location-removed': 'The location was left out of a copy.',
  'metadata-dropped': 'Some metadata could not be kept.',
  'option-ignored': 'An option had no effect, or not all of its effect.',
  'documents-passed-over': 'PDFs that lay among the pictures of a folder were not processed.',
  'doubtful-cut-out': 'A product may not have been cut out rightly, so look at the result.',
  'names-numbered': 'Names were taken, so new files got numbers.',
  'data-unmatched': 'Some pictures have no row in the spreadsheet, or some rows no picture.',
  'field-unknown': 'A picture does not record a field, so a word such as “undated” stands in.',
  'replaces-original': 'In a dry run: the original would be replaced.',
} as const;

export type NoticeCode = keyof typeof NOTICE_KINDS;
export const NOTICE_CODES = Object.keys(NOTICE_KINDS) as NoticeCode[];

/** These say that a result may be wrong. */
export const DOUBTS: readonly NoticeCode[] = ['doubtful-cut-out', 'text-crowded'];

/** Something that the user should know of work that succeeded. */
export interface Notice {
  readonly code: NoticeCode;
  readonly message: string;
  readonly nextStep?: NextStep | undefined;
}

export function messagesOf(notices: Iterable<Notice>): string[] {
  return [...notices].map(({ message }) => message);
}

/** Keeps each notice once, however many frames or files it is true of. */
export class Notices implements Iterable<Notice> {
  readonly #all = new Map<string, Notice>();

  constructor(first: Iterable<Notice> = []) {
    this.include(...first);
  }

  add(code: NoticeCode, message: string, nextStep?: NextStep): void {
    this.include({ code, message, ...(nextStep && { nextStep }) });
  }

  include(...notices: readonly Notice[]): void {
    for (const notice of notices) this.#all.set(notice.message, notice);
  }

  has({ message }: Notice): boolean {
    return this.#all.has(message);
  }

  [Symbol.iterator](): Iterator<Notice> {
    return this.#all.values();
  }
}
