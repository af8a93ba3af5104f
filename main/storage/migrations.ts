import { DecodeError, damaged } from '../formats/common/bytes/decode-error';

/** A later Lozenge wrote the data. Its message follows "Cannot open X: ". */
export class NewerVersionError extends DecodeError {
  override readonly name: string = 'NewerVersionError';
}

/** The one at index N − 1 turns data of version N into version N + 1. One that has shipped never changes. */
export type Migrations<Data> = readonly ((data: Data) => Data)[];

export function currentVersion<Data>(migrations: Migrations<Data>): number {
  return migrations.length + 1;
}

/** Returns what brings data of `version` up to date. Throws a `DecodeError` if nothing can. */
export function migrationFrom<Data>(
  version: unknown,
  migrations: Migrations<Data>,
): (data: Data) => Data {
  if (typeof version !== 'number' || !Number.isInteger(version) || version < 1) {
    throw damaged('it gives no version');
  }
  const current = currentVersion(migrations);
  if (version > current) {
    throw new NewerVersionError(
      `it was saved by a newer Lozenge, in version ${version} of the format, and this one reads up to version ${current}`,
      'newer-version',
    );
  }
  return (data) =>
    migrations.slice(version - 1).reduce((older, migrate, index) => {
      try {
        return migrate(older);
      } catch {
        throw damaged(`it is not what version ${version + index} of the format holds`);
      }
    }, data);
}
