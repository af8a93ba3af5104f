// Turns Lensfun's XML, in version 1 of its format, into the part that Lozenge uses.

import { DOMParser, type Element } from '@xmldom/xmldom';
import type {
  KnownLens,
  LensDatabase,
  Measurement,
} from '../../main/formats/common/lenses/database';

type Attribute = (name: string, usual?: number) => number;

const DISTORTIONS: Readonly<Record<string, (of: Attribute) => number[]>> = {
  poly3: (of) => [1 - of('k1'), 0, of('k1')],
  poly5: (of) => [1, 0, of('k1'), 0, of('k2')],
  ptlens: (of) => [1 - of('a') - of('b') - of('c'), of('c'), of('b'), of('a')],
};

const within = (parent: Element, name: string): Element[] => [...parent.getElementsByTagName(name)];

/** Less the translations. */
function textsOf(parent: Element, name: string): string[] {
  return within(parent, name)
    .filter((element) => (element.getAttribute('lang') ?? 'en') === 'en')
    .map((element) => element.textContent?.trim() ?? '');
}

function attributesOf(element: Element): Attribute {
  return (name, usual = 0) => Number(element.getAttribute(name) ?? usual);
}

function lensOf(lens: Element): KnownLens {
  const [long = 3, short = 1] = (textsOf(lens, 'aspect-ratio')[0] ?? '3:2').split(':').map(Number);
  // Distortion and fringes are given for a distance that is 1 at the middle of the long sides.
  const toCorner = Math.hypot(Math.max(long / short, short / long), 1);
  const radial = (
    name: string,
    termsOf: (of: Attribute, model: string) => number[] | undefined,
  ): Measurement[] =>
    within(lens, name).flatMap((element) => {
      const of = attributesOf(element);
      const terms = termsOf(of, element.getAttribute('model') ?? '')?.map((term, power) =>
        Number((term * toCorner ** power).toFixed(7)),
      );
      return terms ? { focal: of('focal'), terms } : [];
    });
  const fringe = (color: 'r' | 'b'): Measurement[] =>
    radial('tca', (of) => [of(`v${color}`, of(`k${color}`, 1)), of(`c${color}`), of(`b${color}`)]);

  // Cameras seldom say how far they were focused, so the furthest is kept.
  const falloff = new Map<string, Measurement>();
  const byDistance = within(lens, 'vignetting')
    .map(attributesOf)
    .sort((a, b) => a('distance') - b('distance'));
  for (const of of byDistance) {
    const [focal, aperture] = [of('focal'), of('aperture')];
    const terms = [1, 0, of('k1'), 0, of('k2'), 0, of('k3')];
    falloff.set(`${focal} ${aperture}`, { focal, aperture, terms });
  }
  return {
    maker: textsOf(lens, 'maker')[0] ?? '',
    names: textsOf(lens, 'model'),
    mounts: textsOf(lens, 'mount'),
    crop: Number(textsOf(lens, 'cropfactor')[0]),
    distortion: radial('distortion', (of, model) => DISTORTIONS[model]?.(of)),
    red: fringe('r'),
    blue: fringe('b'),
    falloff: [...falloff.values()],
  };
}

export function readLensfun(files: readonly string[]): LensDatabase {
  const roots = files.flatMap(
    (xml) => new DOMParser().parseFromString(xml, 'text/xml').documentElement ?? [],
  );
  const all = (name: string): Element[] => roots.flatMap((root) => within(root, name));
  return {
    cameras: all('camera').map((camera) => ({
      maker: textsOf(camera, 'maker')[0] ?? '',
      names: textsOf(camera, 'model'),
      mount: textsOf(camera, 'mount')[0] ?? '',
      crop: Number(textsOf(camera, 'cropfactor')[0]),
    })),
    lenses: all('lens').map(lensOf),
    fits: Object.fromEntries(
      all('mount').flatMap((mount) =>
        textsOf(mount, 'name').map((name) => [name, textsOf(mount, 'compat')]),
      ),
    ),
  };
}
