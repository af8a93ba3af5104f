import { MAX_SIGMA } from '../../imaging/passes/gaussian';

/** The parameter of every operation that blurs. */
export const SIGMA = {
  type: 'number',
  label: 'Radius',
  min: 0,
  max: MAX_SIGMA,
  unit: 'px',
} as const;
