import { installedFonts } from '@main/system/fonts/installed-fonts';
import { memorySource, samplePixels, type PixelSource } from '@shared/pixels/pixel-source';
import { allocatePixels, type Pixels } from '@shared/pixels/pixels';
import type { LoadedFile } from '@shared/operations/declaring/parameters';
import type { Resources } from '@shared/planning/resources';
import sharp from 'sharp';
import ripple from '../../kernels/ripple.wgsl?raw';

export const HARBOUR = `
  <linearGradient id="sky" x2="0" y2="1">
    <stop stop-color="#2f6fc4"/><stop offset=".6" stop-color="#a9d2ee"/><stop offset="1" stop-color="#ffd9a0"/>
  </linearGradient>
  <linearGradient id="sea" x2="0" y2="1"><stop stop-color="#3f9bb5"/><stop offset="1" stop-color="#0c3550"/></linearGradient>
  <rect width="240" height="108" fill="url(#sky)"/>
  <circle cx="188" cy="44" r="17" fill="#fff3c4"/>
  <path d="M70 108l44-48 22 22 20-30 50 56z" fill="#6b7fa6"/>
  <path d="M114 60l-11 12 9-2 5 5 6-6zM156 52l-9 14 8-3 6 5 5-5z" fill="#f4f7fb"/>
  <rect y="108" width="240" height="52" fill="url(#sea)"/>
  <path d="M170 116h36M178 122h22M100 148h30M196 144h28" stroke="#ffe9b8" stroke-opacity=".7"/>
  <path d="M0 96q50-12 84 16l14 16q-50 14-98 10z" fill="#2f6b3a"/>
  <path d="M0 122q50 8 98 6-40 22-98 22z" fill="#2a241f"/>
  <path d="M30 100l5-58h14l5 58z" fill="#f6f1e7"/>
  <path d="M34 54h16l1 12H33zM32 78h20l1 12H31zM33 32l9-10 9 10z" fill="#d8362a"/>
  <path d="M36 32h12v10H36z" fill="#ffd23e" stroke="#222"/>
  <path d="M130 132h40l-7 8h-27z" fill="#e8792b"/><path d="M151 96v33h-18zM154 104l13 25h-13z" fill="#fff"/>`;

export const BOTTLE = `
  <linearGradient id="glass"><stop stop-color="#14683f"/><stop offset=".3" stop-color="#45b578"/><stop offset="1" stop-color="#0d4a2c"/></linearGradient>
  <path d="M111 30h18v20q19 8 19 26v56q0 6-6 6H98q-6 0-6-6V76q0-18 19-26z" fill="url(#glass)"/>
  <rect x="108" y="20" width="24" height="12" rx="2" fill="#c8962e"/>
  <rect x="99" y="82" width="42" height="40" rx="3" fill="#fff"/><path d="M120 88l10 14-10 14-10-14z" fill="#d8362a"/>`;

const SPECKS = Array.from({ length: 260 }, (_, index) => {
  const [x, y] = [(index * index * 31 + index * 7) % 239, (index * 97) % 157];
  return `<rect x="${x}" y="${y}" width="1" height="1" fill="${index % 2 ? '#000' : '#fff'}"/>`;
}).join('');

const NOISE = `<filter id="noise" color-interpolation-filters="sRGB">
    <feTurbulence type="fractalNoise" baseFrequency=".37"/>
    <feColorMatrix values="1 0 0 0 0 0 1 0 0 0 0 0 1 0 0 0 0 0 0 .2"/>
  </filter><rect width="240" height="160" filter="url(#noise)"/>`;

const WORDS = Array.from({ length: 9 }, (_, line) => {
  const dashes = `${14 + ((line * 7) % 11)} 4 ${8 + ((line * 5) % 13)} 4 19 4`;
  return `<path d="M40 ${28 + 13 * line}h160" stroke-dasharray="${dashes}"/>`;
}).join('');

const veiled = (color: string, opacity: number): string =>
  `${HARBOUR}<rect width="240" height="160" fill="${color}" opacity="${opacity}"/>`;

/** The pictures that the examples use, as SVG on a canvas of 240 × 160. */
const DRAWINGS: Readonly<Record<string, string>> = {
  'harbour.png': HARBOUR,
  'hazy.png': veiled('#999', 0.55),
  'yellowed.png': `${HARBOUR}<rect width="240" height="160" fill="#ffe0a0" style="mix-blend-mode:multiply"/>`,
  'dark.png': veiled('#000', 0.45),
  'noisy.png': HARBOUR + NOISE,
  'dusty.png': HARBOUR + SPECKS,
  'product.png': `<rect width="240" height="160" fill="#fff"/>${BOTTLE}`,
  'crooked.png': `<rect width="240" height="160" fill="#f3efe4"/><g stroke="#333" stroke-width="4" transform="rotate(6 120 80)">${WORDS}</g>`,
  'cut-out.png': BOTTLE,
};

const WARM_LOOK = `LUT_3D_SIZE 2
0 .05 .15\n1 .2 0\n.1 .8 .3\n1 .9 .2\n0 .3 .5\n.9 .3 .4\n.2 .8 .7\n1 .95 .8`;

const FILES: Readonly<Record<string, string>> = { 'look.cube': WARM_LOOK, 'ripple.wgsl': ripple };

/** A cut through two linked rings. The first slice grazes one of them. */
function slice(index: number): Pixels {
  const pixels = allocatePixels({ width: 240, height: 160 }, 'u8');
  const ring = (across: number, along: number, up: number): number =>
    Math.exp(-((Math.hypot(across, along) - 46) ** 2 + up ** 2) / 150);
  for (let at = 0; at < pixels.width * pixels.height; at++) {
    const [x, y, z] = [
      (at % pixels.width) - 120,
      Math.floor(at / pixels.width) - 80,
      2 * index - 54,
    ];
    const value = 255 * Math.max(ring(x + 23, y, z), 0.7 * ring(x - 23, z, y));
    pixels.data.set([value, value, value, 255], at * 4);
  }
  return pixels;
}

function stack(name: string): PixelSource {
  return {
    ...memorySource(name, slice(0)),
    frames: 55,
    read: async ({ rect, frame, step }) => samplePixels(slice(frame), rect, step),
  };
}

async function image(name: string): Promise<PixelSource> {
  if (name === 'slices.tif') return stack(name);
  const drawing = DRAWINGS[name];
  if (!drawing) throw new Error(`There is no sample picture "${name}".`);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="240" height="160">${drawing}</svg>`;
  const { data, info } = await sharp(Buffer.from(svg))
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return memorySource(name, { width: info.width, height: info.height, format: 'u8', data });
}

async function file(name: string): Promise<LoadedFile> {
  const text = FILES[name];
  if (!text) throw new Error(`There is no sample file "${name}".`);
  return { id: name, name, bytes: Buffer.from(text) };
}

export const SAMPLES: Resources = { image, file, fonts: installedFonts };
