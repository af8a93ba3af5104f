import { messagesOf, type Notice, type NoticeCode } from '@shared/base/notices';
import type { OutputFormat } from '@shared/files/formats/formats';
import { FORMATS } from '@shared/files/formats/table';
import { LossError } from '@shared/files/output/losses';
import type { OutputOptions } from '@shared/files/output/options';
import { counted } from '@shared/base/strings/quantities';
import type { FileFacts } from '../../formats';
import type { ExportRequest } from './request';

/** The file that is about to be written. */
export interface Written {
  readonly format: OutputFormat;
  readonly frames: number;
  readonly options: OutputOptions;
}

type Check = readonly [
  NoticeCode,
  (source: FileFacts, written: Written) => string | false | null | undefined,
];

const COLOR_MODELS = { cmyk: 'CMYK', lab: 'Lab' };

const ATTACHMENTS = [
  'content-dropped',
  ({ metadata: { attachments = [] } }: FileFacts) => {
    // The first formatter takes longer to load than a small picture does to write.
    if (attachments.length === 0) return '';
    const list = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(attachments);
    return `The new file does not have the original’s ${list}.`;
  },
] as const;

export function attachmentLosses(source: FileFacts): Notice[] {
  const [code, check] = ATTACHMENTS;
  const message = check(source);
  return message ? [{ code, message }] : [];
}

export const TEXT_IS_LOST =
  'The original has text, drawings or links, and the new file has only pictures.';

/** What no picture that is encoded again can carry. */
const UNCARRIED: readonly Check[] = [
  ATTACHMENTS,
  [
    'content-dropped',
    ({ metadata }, { format }) => metadata.typeset && format.document && TEXT_IS_LOST,
  ],
  [
    'color-changed',
    ({ info: { colorModel } }, { options }) =>
      (colorModel === 'cmyk' || colorModel === 'lab') &&
      !(options.toSrgb || options.profile) &&
      `The original is in ${COLOR_MODELS[colorModel]}, and the new file is in RGB.`,
  ],
];

/** What is to be expected of a copy, but not of a file that takes the original's place. */
const WORSE: readonly Check[] = [
  [
    'format-changed',
    ({ info }, { format }) =>
      info.format !== format.name &&
      `The original is ${FORMATS[info.format].title}, whatever its name says, and the new file is ${format.title}.`,
  ],
  [
    'frames-dropped',
    ({ info }, { format, frames }) => {
      const [held, kept] = [info.frames + info.unreadFrames, format.frames === 'one' ? 1 : frames];
      return kept < held && `The new file lacks ${held - kept} of its ${counted(held, 'frame')}.`;
    },
  ],
  [
    'depth-reduced',
    ({ info }, { format, options }) => {
      const bits = Math.max(info.depth, info.encoding?.bits ?? 0);
      const held = format.depths.at(-1) ?? 8;
      if (options.depth !== undefined || bits <= held) return false;
      return info.depth === 32 && held < 32
        ? 'The original has a high dynamic range, and the new file stops at white.'
        : `The original has ${bits} bits a channel, and the new file has ${held}.`;
    },
  ],
  [
    'color-changed',
    ({ info, metadata }, { format, options }) => {
      const profile = metadata.icc && !format.profile ? info.profile : metadata.convertedFrom;
      return (
        !(options.toSrgb || options.profile) &&
        profile &&
        `The original is in “${profile}”, and the new file is in sRGB.`
      );
    },
  ],
];

function found(
  checks: readonly Check[],
  source: FileFacts | undefined,
  written: Written,
): Notice[] {
  return checks.flatMap(([code, check]) => {
    const message = source && check(source, written);
    return message ? { code, message } : [];
  });
}

/** What the source has that a copy will not. */
export function lossesOfCopying(source: FileFacts | undefined, written: Written): Notice[] {
  return found(UNCARRIED, source, written);
}

/** The same, and whatever else would make the new file worse than the one that it replaces. */
export function lossesOfReplacing(replaced: FileFacts, written: Written): Notice[] {
  return found([...UNCARRIED, ...WORSE], replaced, written);
}

/** An original gives way to a worse file only if the user insists. */
export function checkLosses(
  { path, options, replaces }: Pick<ExportRequest, 'path' | 'options'> & { replaces?: unknown },
  losses: readonly Notice[],
): void {
  if (replaces && losses.length > 0 && !options.allowLoss)
    throw new LossError(path, messagesOf(losses));
}
