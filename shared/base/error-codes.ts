/** Where something is shown. Flags belong to the command line, and menus to the window. */
export type Place = 'window' | 'command';

/** What to do next: one sentence, or one for each place that has any. */
export type NextStep = string | Readonly<Partial<Record<Place, string>>>;

export function wordedFor(place: Place, nextStep: NextStep | undefined): string | undefined {
  return typeof nextStep === 'object' ? nextStep[place] : nextStep;
}

interface ErrorKind {
  /** For the manual. */
  readonly meaning: string;
  /** Absent where each message says itself what is wanted. */
  readonly nextStep?: NextStep;
}

const ANOTHER_COPY = 'Try another copy, or save it again from the program that made it.';

/** Scripts act on these codes, so each keeps its name and its meaning. */
const KINDS = {
  'bad-usage': { meaning: 'An option, operation, recipe or value is not legal.' },
  'no-input': { meaning: 'A batch found no file to work on.' },
  'no-data': {
    meaning: 'A picture has no row in the spreadsheet, or its row lacks a usable value.',
  },
  'not-found': {
    meaning: 'A file or folder does not exist.',
    nextStep: 'Check the name, and that it has not moved.',
  },
  'not-permitted': {
    meaning: 'A file or folder may not be read or written.',
    nextStep: 'Check its permissions.',
  },
  'bad-path': {
    meaning: 'A path cannot be used, such as a folder in place of a file.',
    nextStep: 'Choose another name or folder.',
  },
  busy: {
    meaning: 'A file is in use, or too many are open.',
    nextStep: 'Close other programs, and try again.',
  },
  'disk-full': {
    meaning: 'The disk is full, or a quota is used up.',
    nextStep: 'Free some space, or choose another disk.',
  },
  'disk-failed': {
    meaning: 'The file system reported another error.',
    nextStep: 'Check the disk, and try again.',
  },
  'file-exists': {
    meaning: 'A file or another output has the name already.',
    nextStep: 'Choose another name or folder.',
  },
  'file-changed': { meaning: 'A file changed while it was in use.', nextStep: 'Try again.' },
  truncated: { meaning: 'A file ends too soon.', nextStep: ANOTHER_COPY },
  damaged: { meaning: 'A file breaks the rules of its format.', nextStep: ANOTHER_COPY },
  unsupported: {
    meaning: 'A file is of a format or variant that Lozenge does not read.',
    nextStep: ANOTHER_COPY,
  },
  'newer-version': {
    meaning: 'A project was saved by a newer Lozenge.',
    nextStep: 'Update Lozenge to open it.',
  },
  'too-large': {
    meaning: 'Something is beyond a limit of Lozenge, the GPU or a format.',
    nextStep: 'Make it smaller.',
  },
  'size-not-reached': {
    meaning: 'The output cannot be made as small as was asked.',
    nextStep: 'Allow more bytes, or make the picture smaller.',
  },
  'would-lose': {
    meaning: 'An original was not replaced, because something would be lost.',
    nextStep: {
      window: 'Choose another destination or name, or Replace Anyway.',
      command: 'Write to another name, or insist with --allow-loss.',
    },
  },
  'not-replaced': {
    meaning: 'An original was not replaced, for another reason.',
    nextStep: 'Write to another folder.',
  },
  mismatch: {
    meaning: 'Pictures that must be alike differ in size, length or depth.',
    nextStep: 'Make them alike first.',
  },
  'cannot-apply': { meaning: 'An operation or an edit does not suit this picture or layer.' },
  'font-missing': {
    meaning: 'A font is not installed.',
    nextStep: 'Install it, or choose another.',
  },
  'bad-kernel': { meaning: 'A custom kernel has a mistake.' },
  'untrusted-kernels': {
    meaning: 'A project has custom kernels from elsewhere.',
    nextStep: {
      window: 'If you trust them, open it in the editor and allow them.',
      command: 'If you trust them, add --allow-kernels.',
    },
  },
  'no-gpu': {
    meaning: 'No GPU or software adapter could be opened.',
    nextStep: { window: 'See Help > Diagnostics.' },
  },
  'gpu-failed': {
    meaning: 'The GPU failed or ran out of memory.',
    nextStep: {
      window: 'Try again. If it keeps happening, see Help > Diagnostics.',
    },
  },
  'gpu-hung': {
    meaning: 'The GPU gave no answer in time.',
    nextStep: 'If a custom kernel is only slow, raise LOZENGE_GPU_SECONDS.',
  },
  crashed: { meaning: 'A process that handles pictures stopped.', nextStep: 'Try again.' },
  unavailable: { meaning: 'The editor, a display or another part of the system is not there.' },
  cancelled: { meaning: 'The work was cancelled.' },
  unexpected: {
    meaning: 'A fault in Lozenge.',
    nextStep: {
      window: 'Save your work and try again. Help > Show Log File may say more.',
      command: 'Set LOZENGE_DEBUG=1 to see more.',
    },
  },
} satisfies Record<string, ErrorKind>;

export type ErrorCode = keyof typeof KINDS;
export const ERROR_KINDS: Readonly<Record<ErrorCode, ErrorKind>> = KINDS;
export const ERROR_CODES = Object.keys(KINDS) as ErrorCode[];

export function isErrorCode(code: string): code is ErrorCode {
  return Object.hasOwn(KINDS, code);
}
