import { UserError } from '../../base/errors';

export const LOCATION_REMOVED =
  'The location (GPS) was left out of the copy. To keep it, set metadata to “keep”.';

/** An original was left as it is, because the file that would replace it lacks something. */
export class LossError extends UserError {
  override readonly name: string = 'LossError';

  constructor(
    path: string,
    readonly losses: readonly string[],
  ) {
    super(
      'would-lose',
      `${path} was not replaced, because something would be lost. ${losses.join(' ')}`,
      { subject: path },
    );
  }
}
