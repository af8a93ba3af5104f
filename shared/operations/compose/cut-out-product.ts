import { findProduct, type Doubt, type FoundProduct } from '../../imaging/products/find-product';
import { productAlone } from '../../imaging/products/product-matte';
import { defineOperation } from '../declaring/operation';

const DOUBTS: Readonly<Record<Doubt, string>> = {
  'no-backdrop': 'the backdrop is not plain, so nothing was removed',
  'no-product': 'nothing stands out from the backdrop, so nothing was removed',
  faint: 'part of the product is hard to tell from the backdrop or its shadow',
  'cut-off': 'the product reaches the edge of the picture',
  dropped: 'something apart from the product was removed',
  stray: 'something small, far from the product, was kept',
};

export const cutOutProduct = defineOperation({
  name: 'cut-out-product',
  title: 'Cut Out Product',
  group: 'Compose',
  summary:
    'Makes a studio backdrop transparent, with its shading, soft shadows and specks, and says when the result needs a look.',
  keywords: 'cutout remove background packshot shop catalogue isolate transparent',
  headroom: 'keeps',
  parameters: {
    holes: {
      type: 'boolean',
      label: 'Open holes',
      description: 'Whether backdrop that shows through the product, as in a handle, goes too.',
      default: true,
    },
  },

  analyse: (input, { holes }, { engine, signal }): Promise<FoundProduct> =>
    findProduct(engine, input, { opensHoles: holes, signal }),
  analysisBytes: ({ guide }) => (guide ? 2 * guide.outline.data.byteLength : 0),

  notice({ doubts }) {
    if (doubts.length === 0) return undefined;
    const reasons = doubts.map((doubt) => DOUBTS[doubt]).join(', and ');
    return { code: 'doubtful-cut-out', message: `Check the cut-out: ${reasons}.` };
  },

  passes: (input, _values, { analysis: { guide }, level }) =>
    guide ? productAlone(input, guide, level) : input,
});
