import { sameSize, type Rect, type Size } from '../../base/geometry/rect';
import type { Document } from '../../document/document';
import { drawnLarger } from '../../editing/enlarging';
import type { Edit } from '../../operations/declaring/operation';
import { sizeOfOutput } from './export-outputs';
import { resizeFor, type OutputSize } from './output-size';

/** Either both sides, or a rule as a batch's output has it. */
export type ExportSize = OutputSize | Size;

export function resizingTo(size: ExportSize | undefined): Edit[] {
  if (!size) return [];
  if ('rule' in size) return [resizeFor(size)];
  return [{ op: 'resize', values: { ...size, fit: 'stretch', enlarge: true } }];
}

/** What to render for a file of this size. Text, shapes and drawings are drawn anew for a larger one. */
export function resizedForExport(
  document: Document,
  canvas: Rect,
  size: ExportSize | undefined,
): { readonly document: Document; readonly size: ExportSize | undefined } {
  const result = size && 'rule' in size ? sizeOfOutput(canvas, size) : size;
  if (!result || sameSize(result, canvas)) return { document, size: undefined };
  const crops = size && 'rule' in size && size.rule === 'cover';
  const factor = Math.max(result.width / canvas.width, result.height / canvas.height);
  const whole = crops
    ? { width: Math.round(canvas.width * factor), height: Math.round(canvas.height * factor) }
    : result;
  const larger = factor > 1 ? drawnLarger(document, canvas, whole) : undefined;
  return larger ? { document: larger, size: crops ? size : undefined } : { document, size };
}
