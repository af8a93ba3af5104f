import { resolve } from 'node:path';
import type { Notice } from '@shared/base/notices';
import { counted } from '@shared/base/strings/quantities';
import type { BatchSources } from '@shared/files/batch/job';
import { isNamedAsDocument } from '@shared/files/formats/formats';
import { FORMATS } from '@shared/files/formats/table';
import type { InputFile } from './inputs';

type Sources = Pick<BatchSources, 'paths' | 'listed' | 'include' | 'pdfs' | 'watch'>;

function isDocument({ format, path }: InputFile): boolean {
  return format ? FORMATS[format].document === true : isNamedAsDocument(path);
}

/**
 * The invoice that lies among a wedding's photos is not one of them. So a PDF is an input only if it
 * is named or asked for, or if there is nothing else.
 */
export function withoutStrayDocuments<File extends InputFile>(
  found: readonly File[],
  { paths, listed = [], include, pdfs, watch }: Sources,
): { inputs: readonly File[]; notice?: Notice } {
  const documents = found.filter(isDocument);
  const asked = pdfs || include.some(isNamedAsDocument);
  if (asked || documents.length === 0 || (documents.length === found.length && !watch))
    return { inputs: found };
  const named = new Set([...paths, ...listed].map((path) => resolve(path)));
  const strays = new Set(documents.filter(({ path }) => !named.has(resolve(path))));
  if (strays.size === 0) return { inputs: found };
  const notice: Notice = {
    code: 'documents-passed-over',
    message: `Passed over ${counted(strays.size, 'PDF')} among the pictures.`,
    nextStep: {
      window: 'To process them too, switch on “Include PDFs”.',
      command: 'To process them too, add --pdfs.',
    },
  };
  return { inputs: found.filter((file) => !strays.has(file)), notice };
}
