import { readdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { concurrently, FILE_LANES } from '@shared/base/async/concurrently';
import { GENERIC_FONTS } from '@shared/imaging/lettering/lettering';
import { windowsFolder } from '../runtime/locations';
import { EMOJI, type FaceEntry, type FaceRequest } from './face';
import { facesInFile } from './font-file';
import { listedFaces, matchingFiles } from './fontconfig';

interface System {
  folders(): Promise<string[]> | string[];
  /** What the generic names stand for. */
  readonly generic: Readonly<Record<(typeof GENERIC_FONTS)[number] | typeof EMOJI, string>>;
  /** Tried first for letters that a font lacks. */
  readonly fallbacks: readonly string[];
  readonly byLanguage: Readonly<Record<string, string>>;
}

const MAC_DOWNLOADS = '/System/Library/AssetsV2';

const WINDOWS: System = {
  folders() {
    const { LOCALAPPDATA } = process.env;
    const parents = [windowsFolder(), LOCALAPPDATA && join(LOCALAPPDATA, 'Microsoft', 'Windows')];
    return parents.flatMap((parent) => (parent ? join(parent, 'Fonts') : []));
  },
  generic: {
    'sans-serif': 'Arial',
    serif: 'Times New Roman',
    monospace: 'Consolas',
    emoji: 'Segoe UI Emoji',
  },
  fallbacks: [
    'Arial',
    'Segoe UI',
    'Nirmala UI',
    'Leelawadee UI',
    'Microsoft YaHei',
    'Segoe UI Symbol',
  ],
  byLanguage: { ja: 'Yu Gothic', ko: 'Malgun Gothic' },
};

const MACOS: System = {
  async folders() {
    const downloads = (await readdir(MAC_DOWNLOADS).catch(() => [])).filter((name) =>
      name.includes('_Font'),
    );
    return [
      ...['/System', '/', homedir()].map((parent) => join(parent, 'Library', 'Fonts')),
      ...downloads.map((name) => join(MAC_DOWNLOADS, name)),
    ];
  },
  generic: {
    'sans-serif': 'Helvetica',
    serif: 'Times',
    monospace: 'Courier',
    emoji: 'Apple Color Emoji',
  },
  fallbacks: [
    'Helvetica',
    'Arial',
    'Kohinoor Devanagari',
    'PingFang SC',
    'Hiragino Sans GB',
    'Apple Symbols',
  ],
  byLanguage: { ja: 'Hiragino Sans', ko: 'Apple SD Gothic Neo' },
};

/** For one that lacks fontconfig's programs, as a container may. */
const LINUX: System = {
  folders: () => [
    '/usr/share/fonts',
    '/usr/local/share/fonts',
    join(homedir(), '.local/share/fonts'),
    join(homedir(), '.fonts'),
  ],
  generic: {
    'sans-serif': 'DejaVu Sans',
    serif: 'DejaVu Serif',
    monospace: 'DejaVu Sans Mono',
    emoji: 'Noto Color Emoji',
  },
  fallbacks: ['DejaVu Sans', 'Noto Sans', 'Liberation Sans'],
  byLanguage: { ja: 'Noto Sans CJK JP', ko: 'Noto Sans CJK KR', zh: 'Noto Sans CJK SC' },
};

async function facesIn(folders: readonly string[]): Promise<FaceEntry[]> {
  const faces: FaceEntry[] = [];
  for (const folder of folders) {
    const names = await readdir(folder, { recursive: true }).catch(() => []);
    const fonts = names.filter((name) => /\.[ot]t[cf]$/i.test(name));
    await concurrently(fonts, FILE_LANES, async (name) => {
      faces.push(...(await facesInFile(join(folder, name)).catch(() => [])));
    });
  }
  return faces;
}

function keyOf(family: string): string {
  return family.toLowerCase().replaceAll(' ', '');
}

/** As in CSS: the width counts most, then the slant, and then the weight, which errs away from the middle. */
function bestOf(
  faces: readonly FaceEntry[],
  { weight, italic }: FaceRequest,
): FaceEntry | undefined {
  const distance = (face: FaceEntry): number =>
    Math.abs(face.width - 100) * 1e4 +
    (face.italic === italic ? 0 : 2000) +
    Math.abs(face.weight - weight) +
    (face.weight > weight === weight > 500 ? 0 : 0.5);
  return faces.toSorted((a, b) => distance(a) - distance(b))[0];
}

/** The installed fonts, and which of them to use. */
export class Catalog {
  readonly families: readonly string[];
  readonly #byFamily = new Map<string, FaceEntry[]>();
  readonly #byFile: Map<string, FaceEntry>;
  readonly #orders = new Map<string, Promise<string[]>>();

  static async read(): Promise<Catalog> {
    const system =
      process.platform === 'win32' ? WINDOWS : process.platform === 'darwin' ? MACOS : LINUX;
    const listed = system === LINUX ? await listedFaces().catch(() => []) : [];
    const faces = listed.length > 0 ? listed : await facesIn(await system.folders());
    faces.sort((a, b) => (a.path === b.path ? a.index - b.index : a.path < b.path ? -1 : 1));
    return new Catalog(faces, system, listed.length > 0);
  }

  private constructor(
    readonly faces: readonly FaceEntry[],
    private readonly system: System,
    private readonly hasFontconfig: boolean,
  ) {
    for (const face of faces) {
      for (const key of new Set(face.families.map(keyOf)))
        this.#byFamily.set(key, [...this.facesOf(key), face]);
    }
    this.#byFile = new Map(faces.map((face) => [String([face.path, face.index & 0xffff]), face]));
    // macOS hides those whose names begin with a dot.
    this.families = [...new Set(faces.flatMap(({ listed }) => listed))]
      .filter((name) => /^[^.]/.test(name))
      .sort((a, b) => a.localeCompare(b, 'en'));
  }

  facesOf(family: string): readonly FaceEntry[] {
    return this.#byFamily.get(keyOf(family)) ?? [];
  }

  /** One face of each family, in the order in which to try them. The system is asked only when it must be. */
  async *candidates(request: FaceRequest): AsyncGenerator<FaceEntry, undefined> {
    const own = bestOf(this.facesOf(request.family), request);
    if (own) yield own;
    const key = JSON.stringify([keyOf(request.family), request.language]);
    const order = this.#orders.get(key) ?? this.#order(request);
    this.#orders.set(key, order);
    for (const family of await order) {
      const face = bestOf(this.facesOf(family), request);
      if (face) yield face;
    }
  }

  async #order(request: FaceRequest): Promise<string[]> {
    const { generic, byLanguage, fallbacks } = this.system;
    const files = this.hasFontconfig ? await matchingFiles(request).catch(() => []) : [];
    const matched = files.flatMap(
      ([path, index]) => this.#byFile.get(String([path, Number(index) & 0xffff]))?.listed[0] ?? [],
    );
    const named = Object.entries(generic).find(([name]) => name === keyOf(request.family))?.[1];
    const usual = [named, byLanguage[request.language ?? ''], ...fallbacks, ...this.families];
    return [...new Set([...matched, ...usual.filter((name) => name !== undefined)])];
  }
}

let catalog: Promise<Catalog> | undefined;

export function installedCatalog(): Promise<Catalog> {
  return (catalog ??= Catalog.read());
}
