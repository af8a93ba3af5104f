import type { TextStyle } from 'ag-psd';
import type { ImportedText } from '@shared/document/kinds/text';
import { REGULAR, SEMIBOLD, weightOf, type FullStyle } from '@shared/imaging/lettering/style';
import { installedCatalog } from '../../system/fonts/catalog';
import { missingAmong } from '../../system/fonts/installed-fonts';

export type NamedFace = ImportedText['faces'][number];

/** The first that matches counts. */
const WEIGHT_WORDS = [
  [/thin|hairline/i, 100],
  [/(extra|ultra)light/i, 200],
  [/(semi|demi)(bold|$|it)/i, 600],
  [/(extra|ultra)bold/i, 800],
  [/light/i, 300],
  [/medium/i, 500],
  [/bold/i, 700],
  [/black|heavy/i, 900],
] as const;

/** Photoshop names a face as PostScript does. For one that is not installed, the name is all there is to go by. */
export async function faceNamed(name: string): Promise<NamedFace> {
  const catalog = await installedCatalog();
  const own = catalog.faces.find(({ postscript }) => postscript === name);
  if (own) {
    const font = (own.width === 100 ? own.listed[0] : own.listed.at(-1)) ?? name;
    return { name, font, weight: own.weight, italic: own.italic };
  }
  const [, stem = name, style = ''] = /^(.+?)(?:PS)?(?:MT)?(?:-([^-]*))?$/.exec(name) ?? [];
  return {
    name,
    font:
      catalog.facesOf(stem)[0]?.listed[0] ??
      stem.replace(/([a-z])(?=[A-Z\d])|([A-Z])(?=[A-Z][a-z])/g, '$1$2 '),
    weight: WEIGHT_WORDS.find(([word]) => word.test(style))?.[1] ?? REGULAR,
    italic: /It(alic)?(?![a-z])|Oblique/.test(style),
  };
}

/** Letters keep the face that they came with, even where it is not installed. */
export async function toPsdFont(
  style: FullStyle,
  known: readonly NamedFace[],
): Promise<Pick<TextStyle, 'font' | 'fauxBold' | 'fauxItalic'>> {
  const [{ font: family, italic }, weight] = [style, weightOf(style)];
  const distance = (face: NamedFace): number =>
    Math.abs(face.weight - weight) + (face.italic === italic ? 0 : 1000);
  const [nearest] = known
    .filter(({ font }) => font === family)
    .sort((a, b) => distance(a) - distance(b));
  let face: Omit<NamedFace, 'font'> = nearest ?? {
    name: family.replaceAll(' ', ''),
    weight: REGULAR,
    italic: false,
  };
  if (!(nearest && distance(nearest) === 0) && (await missingAmong([family])).length === 0) {
    const { value: own } = await (
      await installedCatalog()
    )
      .candidates({ family, weight, italic })
      .next();
    if (own) face = { ...own, name: own.postscript };
  }
  return {
    font: { name: face.name },
    fauxBold: weight >= SEMIBOLD && face.weight <= 500,
    fauxItalic: italic && !face.italic,
  };
}
