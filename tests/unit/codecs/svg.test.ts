import { gzipSync } from 'node:zlib';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { bmpFile, svgFile } from '../../support/built-files';
import { decode, fileOf, shared } from '../../support/codecs';
import { hasSharedImages } from '../../support/paths';
import { expectPixels, pixelAt } from '../../support/pictures';

const [RED, BLUE, BLACK] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
  [0, 0, 0, 255],
];
const XHTML = 'xmlns="http://www.w3.org/1999/xhtml"';
const svg = (body, root = 'width="200" height="100"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" ${root}>${body}</svg>`;
const open = (text, options) => decode(fileOf(text, 'svg'), options);
const rect = (more = '') => `<rect width="200" height="100" ${more}/>`;
const red = (format) =>
  sharp({ create: { width: 4, height: 4, channels: 3, background: 'red' } }).toFormat(format);
const near = (color) => color.map((level) => expect.closeTo(level, -1));

/** The bounds of the pixels that pass the test. */
function inkOf(pixels, isInk = ([, , , alpha]) => alpha > 127) {
  const [xs, ys] = [[], []];
  for (let y = 0; y < pixels.height; y++) {
    for (let x = 0; x < pixels.width; x++) {
      if (isInk(pixelAt(pixels, x, y))) [xs[xs.length], ys[ys.length]] = [x, y];
    }
  }
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, right: Math.max(...xs) + 1, bottom: Math.max(...ys) + 1 };
}

describe('size', () => {
  const halfRed = svgFile('<rect width="10" height="10" fill="red"/>');

  test.each([
    ['plain', halfRed],
    ['compressed', gzipSync(halfRed)],
    ['UTF-16', Buffer.from(`\ufeff${halfRed}`, 'utf16le')],
  ])('a %s file is drawn sharply at the chosen size', async (_, bytes) => {
    const [own, large] = [await open(bytes), await open(bytes, { svgWidth: 400 })];
    expect([own.width, large.width, large.height]).toEqual([20, 400, 200]);
    expect([pixelAt(large.pixels, 199, 50), pixelAt(large.pixels, 200, 50)[3]]).toEqual([RED, 0]);
    expect(large.id).not.toBe(own.id);
  });

  test.each(['96', '96px', '1in', '2.54cm', '25.4mm', '72pt', '6pc', '6em'])(
    '%s is 96 pixels, outside and inside',
    async (inch) => {
      const body = `<rect width="${inch}" height="48"/>`;
      for (const viewBox of ['', 'viewBox="0 0 96 192"']) {
        const text = svg(body, `width="${inch}" height="2in" ${viewBox}`);
        const [own, large] = [await open(text), await open(text, { svgWidth: 144 })];
        expect([own.width, own.height, large.height]).toEqual([96, 192, 288]);
        expect(inkOf(own.pixels)).toMatchObject({ right: 96, bottom: 48 });
        expect(inkOf(large.pixels)).toMatchObject({ right: 144, bottom: 72 });
      }
    },
  );

  test.each([
    ['viewBox="0 0 101 51"', 101, 51],
    ['width="100%" height="100%" viewBox="5,5,100,50"', 100, 50],
    ['width="2in" viewBox="0 0 100 50"', 192, 96],
    ['style="width:101.6Q;height:3rem"', 96, 48],
    ['', 200, 100],
  ])('<svg %s>', async (root, width, height) => {
    expect(await open(svg(rect(), root))).toMatchObject({ width, height });
  });

  test('a page in millimetres is covered to its edges', async () => {
    const root = 'width="21mm" height="29.7mm" viewBox="0 0 210 297"';
    const { pixels } = await open(svg('<rect width="210" height="297"/>', root));
    expect([pixels.width, pixels.height]).toEqual([79, 112]);
    expect(pixels.data.every((value, at) => at % 4 < 3 || value === 255)).toBe(true);
  });

  test('text of 12 points, or of no size, has 16 pixels', async () => {
    const text = async (size) => (await open(svg(`<text y="50" ${size}>Words</text>`))).pixels;
    expectPixels(await text('font-size="12pt"'), await text('font-size="16"'));
    expectPixels(await text(''), await text('font-size="16"'));
  });
});

test.each([
  [`<style>:root{--c:red} rect{fill:var(--c)}</style>${rect()}`, RED],
  [`<g style="--c:red">${rect('fill="var(--c)"')}</g>`, RED],
  [
    `<style>svg{--c:red} .a{--c:blue}</style><g class="a">${rect('style="fill:var(--c)"')}</g>`,
    BLUE,
  ],
  [rect('style="fill:var(--no, var(--none, rgb(0, 0, 255)))"'), BLUE],
  [`<g style="--a:red;--b:var(--a)">${rect('style="--a:blue;fill:var(--b)"')}</g>`, RED],
  [rect('style="--rgb:0, 0, 255;fill:rgb(var(--rgb))"'), BLUE],
  [rect('style="--a:var(--b);--b:var(--a);fill:var(--a, red)"'), RED],
  [`<g fill="blue">${rect('fill="red" style="fill:var(--no)"')}</g>`, BLUE],
  [
    `<defs>${rect('id="r" fill="var(--c)"')}</defs><use href="#r" style="--c:red"/><use xlink:href="#r" x="150" style="--c:blue"/>`,
    RED,
  ],
  [
    `<style>svg{--c:red}</style><linearGradient id="g"><stop stop-color="var(--c)"/></linearGradient>${rect('fill="url(#g)"')}`,
    RED,
  ],
  [`<style>#r{fill:red} g rect.a{fill:blue}</style><g>${rect('id="r" class="a"')}</g>`, RED],
  [`<style>rect{fill:red!important}</style>${rect('style="fill:blue"')}`, RED],
  [
    `<style><![CDATA[svg>rect{fill:blue} rect:hover,a::after{fill:red}]]></style>${rect('fill="red"')}`,
    BLUE,
  ],
  [
    `<style>@media screen{rect{fill:red}} @media (prefers-color-scheme: dark){rect{fill:blue}}</style>${rect()}`,
    RED,
  ],
  [rect('style="fill:light-dark(rgb(255, 0, 0), blue)"'), RED],
  [rect('fill="oklch(62.8% 0.2577 29.23)"'), RED],
  ['<rect style="--w:50px" width="calc(var(--w) * 2 + 1px)" height="100"/>', BLACK],
  [
    `<switch><g requiredExtensions="http://ns.adobe.com/x"/>${rect('fill="red"')}${rect()}</switch>`,
    RED,
  ],
])('%s', async (body, color) => {
  const { pixels, notices } = await open(svg(body));
  expect([pixelAt(pixels, 100, 50), notices]).toEqual([color, []]);
});

test.each([
  [
    '<text x="10 40 70" y="30,60">a <tspan>b</tspan>cd</text>',
    '<text x="10" y="30">a</text><text x="70" y="60">bcd</text>',
  ],
  ['<text y="30" style="text-transform:uppercase">ab</text>', '<text y="30">AB</text>'],
  [
    '<rect width="40" height="10" transform="rotate(180)" transform-origin="center"/>',
    '<rect x="160" y="90" width="40" height="10"/>',
  ],
  [
    '<circle cx="50" cy="50" r="10" style="transform:scale(2);transform-box:fill-box;transform-origin:bottom left"/>',
    '<circle cx="60" cy="40" r="20"/>',
  ],
])('%s covers what its plain equal does', async (body, plain) => {
  const [drawn, expected] = [await open(svg(body)), await open(svg(plain))];
  expect([inkOf(drawn.pixels), drawn.notices]).toEqual([inkOf(expected.pixels), []]);
});

test('a background on the root is drawn', async () => {
  const root = 'width="200" height="20" viewBox="0 0 5 5" style="background-color:blue"';
  expect(pixelAt((await open(svg('', root))).pixels, 0, 0)).toEqual(BLUE);
});

test("Illustrator's entities are expanded, within a limit", async () => {
  const doctype = (entities) => `<!DOCTYPE svg PUBLIC "a" "b" [${entities}]>`;
  const styled = doctype('<!ENTITY st0 "fill:red;">') + svg(rect('style="&st0;"'));
  expect(pixelAt((await open(styled)).pixels, 0, 0)).toEqual(RED);
  const many = `<!ENTITY a "${'x'.repeat(9000)}"><!ENTITY b "${'&a;'.repeat(1000)}">`;
  await expect(open(doctype(many) + svg('&b;'.repeat(20)))).rejects.toThrow(/more than 128 MiB/);
});

test('a cut or ill-formed file is refused', async () => {
  await expect(open(svg(rect()).slice(0, -6))).rejects.toThrow(/truncated/);
  await expect(open(svg('<g>'))).rejects.toThrow(/XML is not well formed/);
});

describe('embedded pictures', () => {
  const image = (url) => `<image width="200" height="100" xlink:href="${url}"/>`;
  const embedded = (bytes) => image(`data:image/x;base64,${bytes.toString('base64')}`);

  test.each([
    ...['png', 'jpeg', 'gif', 'webp', 'avif', 'tiff'].map((name) => [
      name,
      () => red(name).toBuffer(),
    ]),
    ['Display P3', () => red('png').withIccProfile('p3').toBuffer()],
    ['bmp', () => bmpFile({ width: 1, height: 1, bits: 24, data: [0, 0, 255, 0] })],
    ['svg', () => Buffer.from(svg(rect('style="--c:red;fill:var(--c)"')))],
  ])('%s', async (_, make) => {
    const { pixels, notices } = await open(svg(embedded(await make())));
    expect([pixelAt(pixels, 100, 50), notices]).toEqual([near(RED), []]);
  });

  test('a drawing given as escaped text', async () => {
    const url = `data:image/svg+xml,${encodeURIComponent(svg(rect('fill="#00f"')))}`;
    expect(pixelAt((await open(svg(image(url)))).pixels, 100, 50)).toEqual(BLUE);
  });

  test('a damaged one is named', async () => {
    const cut = (await red('png').toBuffer()).subarray(0, 50);
    expect((await open(svg(embedded(cut)))).notices).toEqual([
      expect.stringMatching(/could not be drawn: the file is truncated/),
    ]);
  });

  test('nothing is loaded from beside the file', async () => {
    const beside = fileOf(await red('png').toBuffer(), 'png');
    const links = [beside, `file://${beside}`, beside.split('/').at(-1)];
    const { pixels, notices } = await open(svg(links.map(image).join('')));
    expect(pixels.data.every((value) => value === 0)).toBe(true);
    expect(notices).toEqual([expect.stringMatching(/links to other files.*, file-\d+\.png\.$/)]);
  });
});

test.each([
  ['<script>go()</script>', /scripts/],
  ['<circle r="5"><animate attributeName="r" to="9"/></circle>', /animated/],
  ['<style>circle{animation:spin 1s}</style><circle r="5"/>', /animated/],
  ['<style>@font-face{font-family:"Own";src:url(own.woff)}</style>', /web fonts.*: Own\./],
  ['<style>@import url("more.css");</style>', /other files.*: more\.css\./],
  ['<use href="icons.svg#a"/>', /other files.*: icons\.svg#a\./],
  ['<circle r="5" style="fill:url(paint.svg#a)"/>', /other files.*: paint\.svg#a\./],
  ['<text><textPath href="#p">Words</textPath></text>', /text on a path/],
  ['<flowRoot><flowPara>Words</flowPara></flowRoot>', /flowed text/],
  [`<foreignObject width="9" height="9"><video ${XHTML}/></foreignObject>`, /<video>/],
])('%s is named in a notice', async (body, notice) => {
  expect((await open(svg(body))).notices).toContainEqual(expect.stringMatching(notice));
});

describe('foreignObject', () => {
  const isRed = ([r, g, , alpha]) => r > 200 && g < 100 && alpha > 127;
  const middleOf = ({ left, top, right, bottom }) => [(left + right) / 2, (top + bottom) / 2];

  test("draw.io's label is wrapped and centred, and its fallbacks are not drawn", async () => {
    const features = 'requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility"';
    const { pixels, notices } = await open(
      svg(`<switch><foreignObject width="100%" height="100%" ${features}>
        <div ${XHTML} style="display:flex;align-items:unsafe center;justify-content:unsafe center;width:78px;height:1px;padding-top:40px;margin-left:101px">
        <div style="font-size:0px;text-align:center"><div style="display:inline-block;font-size:12px;color:red;line-height:1.2;white-space:normal">Check the <b>whole</b> order</div></div></div>
        </foreignObject>${rect()}</switch><switch><g ${features}/>${rect()}</switch>`),
    );
    const ink = inkOf(pixels, isRed);
    expect(middleOf(ink)).toEqual(near([140, 40]));
    expect(ink.bottom - ink.top).toBeGreaterThan(20);
    expect([pixelAt(pixels, 0, 0)[3], notices]).toEqual([0, [expect.stringContaining('HTML')]]);
  });

  test("Mermaid's label takes its colour from the style sheet", async () => {
    const { pixels } = await open(
      svg(`<style>.label span{color:red} p{margin:0}</style><g class="label" transform="translate(50,60)">
        <foreignObject width="60" height="24"><div ${XHTML} style="display:table-cell;white-space:nowrap;line-height:1.5;text-align:center"><span><p>A &lt; B</p></span></div></foreignObject></g>`),
    );
    expect(middleOf(inkOf(pixels, isRed))).toEqual(near([80, 72]));
  });
});

test.skipIf(!hasSharedImages)('everyday drawings', async () => {
  const read = (name) => decode(shared(`everyday/${name}.svg`));
  expect(await read('millimetres')).toMatchObject({ width: 400, height: 100 });
  expect(pixelAt((await read('css-variable')).pixels, 9, 9)).toEqual([0x20, 0x80, 0xe0, 255]);
  expect(inkOf((await read('embedded-gif')).pixels)).toMatchObject({ right: 200, bottom: 100 });
  const words = inkOf((await read('foreign-object')).pixels, ([level]) => level < 100);
  expect([words.right > 110, words.bottom < 40]).toEqual([true, true]);
});
