import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { version } from '../../../package.json';
import { isUpToDate, releaseFolder } from '../../../scripts/package/stamps';
import { run } from '../../../scripts/setup/programs';
import { projectRoot } from '../../support/paths';

/** The package for a target. It is made unless release/ has one from the present sources. */
export function packageFor(target) {
  const find = () =>
    (existsSync(releaseFolder) ? readdirSync(releaseFolder) : []).find(
      (name) => name.includes(version) && name.endsWith(`.${target}`),
    );
  if (!find() || !isUpToDate(target)) {
    run('npm', ['run', 'package', '--', target], { cwd: projectRoot });
  }
  return join(releaseFolder, find());
}
