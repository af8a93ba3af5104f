import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { projectRoot } from '../../main/system/runtime/locations';
import { LENSFUN_CREDIT } from '../setup/lens-data';
import { copiedPackages } from './copied-packages';

interface Notice {
  name: string;
  version?: string;
  identifier?: string;
  text?: string;
}

const INTRODUCTION = `Lozenge includes the software below. Electron's and Chromium's notices, which cover ANGLE, Dawn
and SwiftShader, are in LICENSE.electron.txt and LICENSES.chromium.html,
here or in the folder above.

libvips with GLib and libexif, as sharp and wasm-vips build them, LibRaw, and libheif with its
decoder libde265, are under the LGPL. They are separate files in app/node_modules, which you may
replace with builds of your own.

This software is based in part on the work of the Independent JPEG Group, and on that of the
FreeType Team. On Windows it carries Microsoft's Visual C++ runtime, under Microsoft's terms.

${LENSFUN_CREDIT}`;

/** The texts that packages of compiled libraries leave out. Each file is named after its library. */
const NOTICES_FOLDER = join(projectRoot, 'packaging', 'notices');
/** builder.ts leaves its module out of the app. */
const NOT_SHIPPED = ['resvg'];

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

/** The libraries in a build of libvips, which its package lists in a table. */
function partsOf(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => name.endsWith('.md'))
    .map((name) => readFileSync(join(folder, name), 'utf8'))
    .filter((text) => text.includes('Used under the terms of'))
    .flatMap((text) => text.match(/(?<=^\| )[a-z][\w-]*/gm) ?? []);
}

/** Throws if a library in the packages under `root` has no notice. */
export function partNotices(root: string): Notice[] {
  const notices = readdirSync(NOTICES_FOLDER).map((file) => ({
    name: basename(file, '.txt'),
    text: readFileSync(join(NOTICES_FOLDER, file), 'utf8'),
  }));
  const known = [...NOT_SHIPPED, ...notices.map(({ name }) => name)];
  for (const { name, folder } of copiedPackages(root)) {
    const missing = partsOf(folder).filter((part) => !known.includes(part));
    if (missing.length === 0) continue;
    throw new Error(`${name} holds ${missing.join(', ')}. Add the notices to ${NOTICES_FOLDER}.`);
  }
  return notices;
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
  const notices = [
    nodeNotice(),
    ...bundledNotices(),
    ...copiedNotices(),
    ...partNotices(projectRoot),
  ];
  const sections = notices.map(({ name, version, identifier, text = '' }) => {
    const heading = [name, version, identifier && `(${identifier})`].filter(Boolean).join(' ');
    return `${heading}\n\n${text.trim()}`;
  });
  return `${[INTRODUCTION, ...[...new Set(sections)].sort()].join(`\n\n${'='.repeat(80)}\n`)}\n`;
}
