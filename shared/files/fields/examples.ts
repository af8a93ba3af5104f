import { fillFields } from './fill';
import { FIELDS } from './table';
import type { FieldValues } from './values';

const SAMPLE: FieldValues = {
  ...{ name: 'IMG_0412', ext: 'jpg', folder: 'Wedding', index: 7, width: 1920, height: 1280 },
  taken: '2024-05-31T14:03:09',
  camera: 'Canon EOS R6',
  row: { place: '', cells: { price: { text: '12.50' } } },
};

export interface FieldExample {
  /** What is typed, such as `{index:4}`. */
  readonly field: string;
  readonly explanation: string;
  /** What it gives, such as `0007`. */
  readonly example: string;
}

/** Each way to write a field, for menus, help and the manual. */
export function fieldExamples(): FieldExample[] {
  return Object.values(FIELDS)
    .flatMap(({ forms }) => Object.entries(forms))
    .map(([field, explanation]) => ({ field, explanation, example: fillFields(field, SAMPLE) }));
}
