import type { UnitsValue } from 'ag-psd';

export function pixels(value: number): UnitsValue {
  return { units: 'Pixels', value };
}
