import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { rectOf } from '@shared/base/geometry/rect';
import { expect, test, vi } from 'vitest';
import { fontWithTables } from '../support/font-files';
import { temporaryFolder } from '../support/paths';
import { pixelAt } from '../support/pictures';

const DEJAVU = '/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf';
/** Its glyphs follow ASCII, from the space on. */
const glyph = (letter) => letter.charCodeAt(0) - 29;
const named = (family) => [
  0,
  1,
  18,
  3,
  1,
  0x409,
  1,
  2 * family.length,
  0,
  ...[...family].map((letter) => letter.charCodeAt(0)),
];

const FONTS = {
  Bare: {},
  Kerned: { kern: true },
  // One chain, with one lookup that draws "i" as "W".
  Apple: {
    morx: [2, 0, 0, 1, 0, 1, 0, 36, 0, 0, 0, 1, 0, 20, 0, 4, 0, 1, 8, glyph('i'), 1, glyph('W')],
  },
  // "W" is a red "H" under an "I" in the colour of the text.
  Layered: {
    COLR: [0, 1, 0, 14, 0, 20, 2, glyph('W'), 0, 2, glyph('H'), 0, glyph('I'), 0xffff],
    CPAL: [0, 1, 1, 1, 0, 14, 0, 0, 0xffff],
  },
};

test.runIf(existsSync(DEJAVU))(
  'old kerning, Apple’s substitutions and layers of colour are read',
  async () => {
    const folder = join(temporaryFolder(), 'fonts');
    mkdirSync(folder);
    for (const [family, tables] of Object.entries(FONTS))
      writeFileSync(
        join(folder, `${family}.ttf`),
        fontWithTables(DEJAVU, { ...tables, name: named(family) }),
      );
    vi.stubEnv('XDG_DATA_HOME', join(folder, '..'));
    const { installedFonts } = await import('@main/system/fonts/installed-fonts');
    const style = {
      size: 100,
      bold: false,
      italic: false,
      align: 'left',
      color: 'blue',
      origin: 'baseline',
    };
    const edges = async (font, text) =>
      (await installedFonts.layout({ ...style, font, text })).lines[0].cells.map(
        ({ right }) => right,
      );

    expect(await edges('Kerned', 'AVA To')).toEqual(await edges('DejaVu Sans', 'AVA To'));
    expect(await edges('Kerned', 'AVA To')).not.toEqual(await edges('Bare', 'AVA To'));
    expect(await edges('Apple', 'hi hi')).toEqual(await edges('Bare', 'hW hW'));

    const glyphs = await installedFonts.draw({ ...style, font: 'Layered', text: 'W' });
    const pixels = await glyphs.read({ rect: rectOf(glyphs), frame: 1, step: 1 });
    expect([14, 60].map((x) => pixelAt(pixels, x - glyphs.x, -10 - glyphs.y))).toEqual([
      [0, 0, 255, 255],
      [255, 0, 0, 255],
    ]);
  },
);
