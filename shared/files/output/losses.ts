import type { Notice } from '../../base/notices';
import { FileError } from '../../base/errors';

export const LOCATION_REMOVED: Notice = {
  code: 'location-removed',
  message: 'The location (GPS) is left out of a copy.',
  nextStep: {
    window: 'To keep it, set Metadata to “Keep all”.',
    command: 'To keep it, add --metadata keep.',
  },
};

/** An original was left as it is, because the file that would replace it lacks something. */
export class LossError extends FileError {
  override readonly name: string = 'LossError';

  constructor(
    path: string,
    readonly losses: readonly string[],
  ) {
    super(
      'would-lose',
      path,
      (name) => `${name} was not replaced, because something would be lost. ${losses.join(' ')}`,
    );
  }
}
