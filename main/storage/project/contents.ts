import { z } from 'zod';
import type { Notice } from '@shared/base/notices';
import { referencedAsset } from '@shared/document/document';
import { documentSchema } from '@shared/document/schema';
import { sizeSchema } from '@shared/document/value-schemas';
import { messageOf } from '@shared/base/errors';
import { checkHistory, type CheckedHistory } from '@shared/files/project/check-history';
import { packedStepsSchema } from '@shared/files/project/packed-history';
import { counted } from '@shared/base/strings/quantities';
import { damaged, DecodeError } from '../../formats/common/bytes/decode-error';
import type { Migrations } from '../migrations';
import { fromVersion1 } from './from-version-1';

export const ENTRIES = {
  mediaType: 'mimetype',
  manifest: 'manifest.json',
  document: 'document.json',
  history: 'history.json',
  preview: 'preview.png',
  lettering: 'lettering.json',
} as const;

export function assetEntry(reference: string): string {
  return `assets/${referencedAsset(reference)}`;
}

/** The JSON of a document and its history, before it has been checked. */
export interface Contents {
  readonly document: unknown;
  readonly history: unknown;
}

/** Projects and recovery files share these, and so share a version number. */
export const MIGRATIONS: Migrations<Contents> = [fromVersion1];

export const manifestSchema = z.object({
  version: z.unknown(),
  /** Absent if the document could not be drawn when it was saved. */
  size: sizeSchema.optional().catch(undefined),
});

/** Listing every fault of a large file would take far longer than finding the first. */
const MOST_BYTES_EXPLAINED = 1e6;

function checked<Value>(schema: z.ZodType<Value>, value: unknown, subject: string): Value {
  if (z.validate(schema, value)) return value as Value;
  const small = (JSON.stringify(value) ?? '').length <= MOST_BYTES_EXPLAINED;
  const path = small ? schema.safeParse(value).error?.issues[0]?.path : undefined;
  throw damaged(`its ${subject} is not valid${path?.length ? ` at ${path.join('.')}` : ''}`);
}

/** Throws a `DecodeError` unless the document is sound. */
export function checkContents(contents: Contents): CheckedHistory {
  const document = checked(documentSchema, contents.document, 'document');
  if (document.layers.length === 0) throw damaged('its document has no layers');
  const { label, undo, redo } = checked(packedStepsSchema, contents.history, 'history');
  try {
    return checkHistory({ label, document, undo, redo });
  } catch (error) {
    throw new DecodeError(`it may need a newer Lozenge (“${messageOf(error)}”)`, 'newer-version');
  }
}

export function stepsLeftOutNotices(count: number): Notice[] {
  if (count === 0) return [];
  return [
    {
      code: 'history-dropped',
      message: `The history is damaged or too long, so ${counted(count, 'step')} had to be left out.`,
    },
  ];
}
