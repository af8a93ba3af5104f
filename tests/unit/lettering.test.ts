import { installedFonts } from '@main/system/fonts/installed-fonts';
import { asCopied, noteCopied } from '@renderer/features/tools/text/copied-text';
import { replacementOf, selectionAfter } from '@renderer/features/tools/text/text-keys';
import { rectOf } from '@shared/base/geometry/rect';
import { layerDefaults } from '@shared/document/create';
import { frameOf, withHandleAt, withWrapping } from '@shared/editing/text-boxes';
import { caretAt, caretRect, extentOf, rectsOf } from '@shared/imaging/lettering/caret';
import { isRunNotation, readRuns, replaceInValues } from '@shared/imaging/lettering/run-notation';
import { replaceText, restyle, spansOf } from '@shared/imaging/lettering/runs';
import fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';

const PLAIN = {
  font: 'sans-serif',
  size: 20,
  bold: false,
  italic: false,
  align: 'left',
  color: 'black',
};
const families = await installedFonts.families();
const layOut = (text, more = {}) => installedFonts.layout({ ...PLAIN, text, ...more });
const linesOf = async (text, more) =>
  (await layOut(text, more)).lines.map(({ start, end }) => text.slice(start, end));
const widthOf = async (text, more) => extentOf(await layOut(text, more)).width;

describe('runs', () => {
  test('stay on their letters, whatever is replaced around them', () => {
    const cuts = fc
      .uniqueArray(fc.nat(12), { maxLength: 6 })
      .map((all) => all.sort((a, b) => a - b));
    const property = fc.property(
      fc.stringMatching(/^[abAB]{12}$/),
      cuts,
      fc.nat(3),
      (text, edges, count) => {
        const runs = [...text.matchAll(/[AB]/g)].map(({ index }) => ({
          start: index,
          end: index + 1,
          bold: true,
        }));
        // New letters are as the first that they replace, so they are given its case.
        const replacements = edges
          .flatMap((start, at) =>
            at % 2 || at + 1 === edges.length ? [] : { start, end: edges[at + 1] },
          )
          .map((range) => ({ ...range, text: text[range.start].repeat(count) }));
        const result = replaceText({ ...PLAIN, text, runs }, replacements.reverse());
        for (const { start, end, style } of spansOf(result))
          expect(result.text.slice(start, end)).toMatch(style.bold ? /^[AB]+$/ : /^[ab]+$/);
      },
    );
    fc.assert(property, { seed: 1 });
  });

  test('give way to a style for the whole text, and go when they say nothing', () => {
    const styled = restyle(
      { ...PLAIN, text: 'one two' },
      { bold: true, size: 30 },
      { start: 4, end: 7 },
    );
    expect(restyle(styled, { size: 12 })).toMatchObject({
      size: 12,
      runs: [{ start: 4, end: 7, bold: true }],
    });
    expect(restyle(styled, { bold: false, size: 20 }, { start: 2, end: 7 }).runs).toBeUndefined();
  });

  test('are written by their words, and follow a field that is filled in', () => {
    expect(
      readRuns(
        `a b: bold size=150%; "c:": font='Noto Serif', color=rgb(1, 2, 3)`,
        'a b c: a b',
        10,
      ),
    ).toEqual([
      { start: 0, end: 3, bold: true, size: 15 },
      { start: 7, end: 10, bold: true, size: 15 },
      { start: 4, end: 6, font: 'Noto Serif', color: 'rgb(1, 2, 3)' },
    ]);
    expect(
      ['a', 'a: blod', 'a: size=12', 'a: color=nope', ': bold', 'a: font'].filter(isRunNotation),
    ).toEqual([]);
    const values = { text: 'Hi {name}!', runs: '{name}: bold; Lee: italic' };
    expect(replaceInValues(values, [{ start: 3, end: 9, text: 'Ann Lee' }])).toEqual({
      text: 'Hi Ann Lee!',
      runs: '[3-10]: bold; Lee: italic',
    });
  });

  test('come through the clipboard, and tell equal letters apart', () => {
    const from = { ...PLAIN, text: 'aaa b', runs: [{ start: 2, end: 3, bold: true }] };
    expect(replacementOf(from.text, { start: 3, end: 3 }, 'aa b', 2)).toEqual({
      start: 2,
      end: 3,
      text: '',
    });
    expect(replacementOf(from.text, { start: 0, end: 0 }, 'aa b', 0)).toEqual({
      start: 0,
      end: 1,
      text: '',
    });
    noteCopied(from, { start: 1, end: 5 });
    const into = { ...PLAIN, size: 9, text: 'xy' };
    expect(replaceText(into, asCopied(into, { start: 1, end: 2, text: 'aa b' }))).toMatchObject({
      text: 'xaa b',
      runs: [{ start: 2, end: 3, bold: true }],
    });
  });
});

describe.runIf(families.includes('DejaVu Sans'))('lines', () => {
  const WORDS = 'one two three four five six seven';

  // Text was once drawn by Pango, with an unseen dot above and below, and must not move.
  test.each([
    ['Hamburg office AVATAR, © 2024', {}],
    ['Two\nlines here ', { align: 'center', size: 37.5, bold: true }],
    ['jiffy\n\nright', { align: 'right', font: 'serif', italic: true }],
    ['Ωмир مرحبا بالعالم', { font: 'DejaVu Sans' }],
    ['small print 0123456789', { font: 'monospace', size: 11 }],
  ])('of %j are where Pango puts them', async (text, more) => {
    const { font, size, bold, italic, align } = { ...PLAIN, ...more };
    const dot = '<span font="sans-serif 1" alpha="1">.</span>';
    const span = `<span face="${font}" weight="${bold ? 700 : 400}" style="${italic ? 'italic' : 'normal'}">${text}</span>`;
    const markup = {
      text: [dot, span, dot].join('\n'),
      font: `sans-serif ${size}`,
      dpi: 72,
      rgba: true,
      align,
    };
    const glyphs = await installedFonts.draw({ ...PLAIN, text, ...more });
    const { data, info } = await sharp({ text: markup })
      .raw()
      .toBuffer({ resolveWithObject: true });
    expect([glyphs.width, glyphs.height]).toEqual([info.width, info.height]);
    const own = (await glyphs.read({ rect: rectOf(glyphs), frame: 0, step: 1 })).data;
    const total = (all) => all.reduce((sum, value) => sum + value, 0);
    // Pango's hinting moves edges by a part of a pixel.
    expect(
      total([...own].map((value, at) => Math.abs(value - data[at]))) / total(data),
    ).toBeLessThan(0.25);
  });

  test('wrap between words, and within one only if it is wider than the box', async () => {
    const box = { width: Math.max(await widthOf('one two'), await widthOf('three four')) };
    expect(await linesOf('one two three four\n\nfive', { box })).toEqual([
      'one two ',
      'three four',
      '',
      'five',
    ]);
    expect(await linesOf('mmmmm', { box: { width: await widthOf('mm') } })).toEqual([
      'mm',
      'mm',
      'm',
    ]);
  });

  test('are justified, but for the last', async () => {
    const { lines } = await layOut(WORDS, { align: 'justify', box: { width: 150 } });
    const ends = lines.map(
      ({ cells }) => cells.findLast(({ start }) => WORDS[start] !== ' ').right,
    );
    expect(ends.slice(0, -1)).toEqual(lines.slice(1).map(() => expect.closeTo(150, 3)));
    expect(ends.at(-1)).toBeLessThan(140);
  });

  test('are spaced as asked', async () => {
    const { lines } = await layOut('a\nb\nc', {
      lineSpacing: 1.5,
      runs: [{ start: 4, end: 5, size: 40 }],
    });
    expect(lines.map(({ baseline }) => baseline - lines[0].baseline)).toEqual([0, 30, 90]);
    expect((await widthOf('nnnn', { letterSpacing: 0.5 })) - (await widthOf('nnnn'))).toBe(30);
  });

  test('shrink no more than they must', async () => {
    const box = { width: 120, height: 70, shrink: true };
    const layout = await layOut(WORDS, { size: 90, box });
    expect(extentOf(layout).height).toSatisfy((height) => height <= 70 && height > 55);
    expect(layout.lines.slice(1).map(({ start }) => WORDS[start - 1])).toEqual(
      layout.lines.slice(1).map(() => ' '),
    );
    expect(await layOut('a', { box })).toEqual(
      await layOut('a', { box: { ...box, shrink: false } }),
    );
  });

  test('stay in place as they get a box and lose it, and a handle moves only its own edge', async () => {
    const point = {
      ...layerDefaults('Text', { x: 100, y: 50 }),
      kind: 'text',
      ...PLAIN,
      align: 'center',
      origin: 'baseline',
      text: 'one two',
    };
    const placeOf = async (layer) => {
      const { x, y } = caretRect(await installedFonts.layout(layer), { index: 4 });
      return [x + layer.offset.x, y + layer.offset.y];
    };
    const boxed = withWrapping(point, await installedFonts.layout(point), true);
    const layout = await installedFonts.layout(boxed);
    expect(await placeOf(boxed)).toEqual(await placeOf(point));
    expect(await placeOf(withWrapping(boxed, layout, false))).toEqual(
      (await placeOf(point)).map((at) => expect.closeTo(at, -0.5)),
    );
    expect(
      withHandleAt(boxed, frameOf(boxed, layout), { x: 0, y: 0.5 }, { x: 20, y: 99 }),
    ).toMatchObject({
      offset: { x: boxed.offset.x + 20, y: boxed.offset.y },
      box: { width: boxed.box.width - 20, height: undefined },
    });
  });

  test.each(['ab אבג 12 דה cd', 'אב (cd) 😀 גד', 'office e\u0301 👨‍👩‍👧'])(
    'of %j are crossed by the arrows in the order that is seen',
    async (text) => {
      const layout = await layOut(text);
      const [{ cells, baseline: y }] = layout.lines;
      const caret = caretAt(layout, { x: -1e3, y });
      let selection = { anchor: caret.index, caret };
      for (const cell of cells) {
        expect(caretRect(layout, selection.caret).x).toBeCloseTo(cell.left);
        expect(rectsOf(layout, cell)).toMatchObject([{ x: cell.left }]);
        selection = selectionAfter({ key: 'ArrowRight' }, selection, text, layout);
        expect(caretAt(layout, { x: cell.right - 0.1, y })).toEqual(selection.caret);
      }
      expect(cells).toHaveLength([...new Intl.Segmenter().segment(text)].length);
    },
  );

  test('put right-to-left words in their order, and numbers in theirs', async () => {
    const text = 'אב 12 cd';
    expect((await layOut(text)).lines[0].cells.map(({ start }) => text[start]).join('')).toBe(
      'cd 12 בא',
    );
  });

  test('that wrap have ends of their own, and the caret keeps its column', async () => {
    const text = 'nnnn nnnn\nn\nnnnn';
    const layout = await layOut(text, { box: { width: await widthOf('nnnnnn') } });
    const after = (index, ...keys) =>
      keys.reduce((selection, key) => selectionAfter({ key }, selection, text, layout), {
        anchor: index,
        caret: { index },
      }).caret;
    expect(caretRect(layout, after(1, 'End')).y).toBe(layout.lines[0].top);
    expect(after(7, 'Home').index).toBe(5);
    expect(after(1, 'End', 'ArrowRight').index).toBe(6);
    expect(after(8, 'ArrowDown', 'ArrowDown').index).toBe(15);
  });
});
