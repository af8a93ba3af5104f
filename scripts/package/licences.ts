import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { projectRoot } from '../../main/system/runtime/locations';
import { copiedPackages } from './copied-packages';

interface Notice {
  name: string;
  version: string;
  identifier?: string;
  text?: string;
}

const INTRODUCTION = `Lozenge includes the software below. Electron's and Chromium's notices, which cover ANGLE, Dawn
and SwiftShader, are in LICENSE.electron.txt and LICENSES.chromium.html,
here or in the folder above.

libvips with GLib and libexif, as sharp and wasm-vips build them, and libheif with its decoder
libde265, are under the LGPL. They are separate files in app/node_modules, which you may replace
with builds of your own.`;

/** The bundler lists what went into each bundle. It misses a licence that is only in a README. */
function bundledNotices(): Notice[] {
  const dist = join(projectRoot, 'dist');
  return readdirSync(dist, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('licences.json'))
    .flatMap((name) => JSON.parse(readFileSync(join(dist, name), 'utf8')) as Notice[])
    .map((notice) => ({
      ...notice,
      text: notice.text || licencesIn(join(projectRoot, 'node_modules', notice.name)),
    }));
}

/** From subfolders too: libheif's own is in one, with the GPL that the LGPL asks to have beside it. */
function licencesIn(folder: string): string {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(
    (path) => !path.startsWith('node_modules'),
  );
  const named = (pattern: RegExp): string[] => paths.filter((path) => pattern.test(basename(path)));
  const licences = named(/^(licen[cs]e|copying|third-party-notices)/i);
  // The libvips package lists the licences of its parts in its README.
  const texts = (licences.length > 0 ? licences : named(/^readme/i))
    .sort()
    .map((path) => readFileSync(join(folder, path), 'utf8'));
  return [...new Set(texts)].join('\n\n');
}

function copiedNotices(): Notice[] {
  const packages = copiedPackages(projectRoot);
  return packages.map(({ name, version, license, folder }) => {
    // These builds for each platform leave the licence to their parent.
    const parent = packages.find(
      (other) => /^@(napi-rs|koromix)\//.test(name) && name in (other.optionalDependencies ?? {}),
    );
    return { name, version, identifier: license, text: licencesIn(parent?.folder ?? folder) };
  });
}

function nodeNotice(): Notice {
  const file = ['LICENSE', '../LICENSE', '../share/doc/nodejs/LICENSE']
    .map((path) => join(dirname(process.execPath), path))
    .find((path) => existsSync(path));
  if (!file) {
    throw new Error(
      `The licence of ${process.execPath} was not found. Package with a Node from nodejs.org.`,
    );
  }
  return { name: 'Node.js', version: process.versions.node, text: readFileSync(file, 'utf8') };
}

export function thirdPartyLicences(): string {
  const sections = [nodeNotice(), ...bundledNotices(), ...copiedNotices()].map(
    ({ name, version, identifier, text = '' }) =>
      `${name} ${version}${identifier ? ` (${identifier})` : ''}\n\n${text.trim()}`,
  );
  return `${[INTRODUCTION, ...[...new Set(sections)].sort()].join(`\n\n${'='.repeat(80)}\n`)}\n`;
}
