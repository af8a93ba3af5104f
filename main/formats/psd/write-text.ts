import type { LayerTextData, ParagraphStyleRun, TextStyle, TextStyleRun } from 'ag-psd';
import { chain, translation } from '@shared/base/geometry/affine';
import type { Point } from '@shared/base/geometry/rect';
import type { TextLayer } from '@shared/document/kinds/text';
import { layerMatrix } from '@shared/document/layer-geometry';
import { withSizes } from '@shared/imaging/lettering/lettering';
import { replaceText, spansOf, stylesIn } from '@shared/imaging/lettering/runs';
import type { FullStyle } from '@shared/imaging/lettering/style';
import type { ColorSpace } from '@shared/pixels/color/color-space';
import { typesetOf } from '../../system/fonts/installed-fonts';
import { toPsdColor } from './colors';
import { toPsdFont } from './text-fonts';
import { AUTO_LEADING, headroomOf, typefaceOf } from './text-metrics';

async function toPsdStyle(
  style: FullStyle,
  { imported }: TextLayer,
  space: ColorSpace,
): Promise<TextStyle> {
  const { size, lineSpacing, underline, strikethrough } = style;
  const { ascent, descent } = await typefaceOf(style);
  return {
    ...(await toPsdFont(style, imported?.faces ?? [])),
    fontSize: size,
    autoLeading: Math.abs(lineSpacing - AUTO_LEADING) < 1e-3,
    leading: lineSpacing * size || Math.ceil(ascent * size) + Math.ceil(descent * size),
    tracking: Math.round(style.letterSpacing * 1000),
    baselineShift: style.rise * size,
    fontCaps: style.capitals ? 2 : 0,
    fillColor: toPsdColor(style.color, space),
    underline,
    strikethrough,
  };
}

function paragraphRunsOf(layer: TextLayer): ParagraphStyleRun[] {
  let start = 0;
  return layer.text.split('\n').map((paragraph, index, { length: count }) => {
    const { align } = stylesIn(layer, { start, end: start })[0] ?? layer;
    const length = paragraph.length + Number(index < count - 1);
    start += length;
    return {
      length,
      style: { justification: align === 'justify' ? 'justify-left' : align, autoHyphenate: false },
    };
  });
}

/** `canvas` is where the file's top left corner is in the document. */
export async function toPsdText(
  given: TextLayer,
  canvas: Point,
  space: ColorSpace,
): Promise<LayerTextData> {
  const breaks = [...given.text.matchAll(/\r\n?|[\u2028\u2029]/g)];
  const plain = replaceText(
    given,
    breaks.map(({ 0: found, index }) => ({ start: index, end: index + found.length, text: '\n' })),
  );
  const { layout, scale, anchor } = await typesetOf(plain);
  const layer = withSizes(plain, (size) => size * scale);
  const { box, text } = layer;
  const styleRuns: TextStyleRun[] = [];
  for (const { start, end, style } of spansOf(layer))
    styleRuns.push({ length: end - start, style: await toPsdStyle(style, layer, space) });

  const origin = box ? { x: 0, y: await headroomOf(layer, layout.lines[0]) } : anchor;
  // Photoshop hides the lines that do not fit.
  const bottom = Math.max(box?.height ?? 0, layout.lines.at(-1)?.bottom ?? 0);
  const [[xx, xy, x], [yx, yy, y]] = chain(
    translation(origin.x, origin.y),
    layerMatrix(layer),
    translation(-canvas.x, -canvas.y),
  );
  return {
    text,
    transform: [xx, yx, xy, yy, x, y],
    antiAlias: 'smooth',
    useFractionalGlyphWidths: layer.fractionalWidths === true,
    ...(box
      ? { shapeType: 'box', boxBounds: [0, 0, box.width, bottom - origin.y] }
      : { shapeType: 'point', pointBase: [0, 0] }),
    style: styleRuns[0]?.style,
    styleRuns,
    paragraphStyleRuns: paragraphRunsOf(layer),
  };
}
