import { join } from 'node:path';
import { openInput } from '@main/jobs/open/input';
import { prepareLayered } from '@main/jobs/write/write-layered';
import { AssetStore } from '@main/storage/asset-store';
import { readProject } from '@main/storage/project/read-project';
import { writeProject } from '@main/storage/project/write-project';
import { RecoveryStore } from '@main/storage/recovery/recovery-store';
import { installedFonts } from '@main/system/fonts/installed-fonts';
import { rotation } from '@shared/base/geometry/affine';
import { messagesOf } from '@shared/base/notices';
import { createBlankDocument, layerDefaults } from '@shared/document/create';
import { startHistory } from '@shared/document/history';
import { transformLayer } from '@shared/document/layer-geometry';
import { FORMATS } from '@shared/files/formats/table';
import { describeChange } from '@shared/files/project/history-log';
import { packHistory } from '@shared/files/project/packed-history';
import { fingerprintOf } from '@shared/imaging/lettering/fingerprint';
import { planDocument } from '@shared/planning/layers/plan-document';
import { describe, expect, onTestFinished, test } from 'vitest';
import { engine } from '../support/gpu';
import { IMAGES } from '../support/layers';
import { temporaryFolder } from '../support/paths';
import { expectPixels } from '../support/pictures';
import { alteredCopy, jsonIn } from '../support/projects';
import { loadPsd, savePsd } from '../support/psd';

const families = await installedFonts.families();
const store = new AssetStore(temporaryFolder());
const HEADLINE = {
  ...layerDefaults('Headline', { x: 9, y: 4 }),
  ...{
    kind: 'text',
    text: 'Big sale\ntoday',
    font: 'DejaVu Sans',
    size: 14,
    bold: false,
    italic: false,
  },
  ...{
    align: 'center',
    color: '#102030',
    outline: 0,
    outlineColor: 'white',
    fractionalWidths: true,
  },
  ...{ lineSpacing: 1.5, box: { width: 80, height: 50 } },
  runs: [
    { start: 4, end: 8, bold: true, size: 18, color: '#ff0000', letterSpacing: 0.05, rise: 0.25 },
  ],
};

async function projectOf(layer) {
  const blank = createBlankDocument({ width: 100, height: 70 }, 'white', 'u8');
  const history = packHistory(startHistory({ ...blank, layers: [...blank.layers, layer] }));
  const path = join(temporaryFolder(), 'text.lozenge');
  await writeProject(path, { history, store, overwrite: true });
  return path;
}

async function opened(path) {
  const input = await openInput(path);
  onTestFinished(() => input.close());
  const planner = input.plannerFor(engine);
  const { document } = input;
  const layer = document.layers.at(-1);
  const changed = (changes) => ({
    ...document,
    layers: document.layers.with(-1, { ...layer, ...changes }),
  });
  return {
    layer,
    notices: messagesOf(input.notices),
    pixels: async (changes) => engine.read((await planDocument(planner, changed(changes))).at(0)),
    async asPsd(changes) {
      const output = {
        path: join(temporaryFolder(), 'text.psd'),
        format: FORMATS.psd,
        options: {},
      };
      const prepared = await prepareLayered({
        ...input,
        ...output,
        overwrite: true,
        planner,
        contents: changed(changes),
      });
      const notices = messagesOf((await prepared.write()).notices);
      return { notices, path: output.path, text: loadPsd(output.path).children.at(-1).text };
    },
  };
}

describe.runIf(families.includes('DejaVu Sans'))('text', () => {
  test('whose font is missing looks as it was saved, until it is edited', async () => {
    const outlined = { ...HEADLINE, outline: 1, outlineColor: 'gold' };
    const path = await projectOf(outlined);
    const whole = await opened(path);
    expect([whole.layer, whole.notices]).toEqual([outlined, []]);

    // As if it had been saved where this font has another name.
    const [document, [standIn]] = ['document.json', 'lettering.json'].map((name) =>
      jsonIn(path, name),
    );
    document.layers[1].font = 'Harbour Display';
    const elsewhere = alteredCopy(path, join(temporaryFolder(), 'elsewhere.lozenge'), {
      'document.json': document,
      'lettering.json': [
        { ...standIn, shows: fingerprintOf(document.layers[1]), fonts: ['Harbour Display'] },
      ],
    });
    const lacking = await opened(elsewhere);
    expect(lacking.notices).toEqual([
      'The font Harbour Display is not installed. The text looks as it was saved until it is edited.',
    ]);
    expectPixels(await lacking.pixels(), await whole.pixels(), { tolerance: 2 });
    expectPixels(
      await lacking.pixels({ text: 'New' }),
      await lacking.pixels({ text: 'New', standIn: undefined }),
    );

    const kept = (await readProject(elsewhere, store, { extent: 'history' })).history.document
      .layers[1];
    expectPixels(await (await opened(await projectOf(kept))).pixels(), await lacking.pixels());
    const history = startHistory({ ...document, layers: [kept] });
    const recovery = new RecoveryStore(temporaryFolder(), store);
    const tab = { name: 'text', modified: true, position: 0, active: true };
    await recovery.keep('text', { tab }, await describeChange([], history, async () => {}), true);
    expect(await recovery.assetsInUse()).toContain(standIn.source);
    expect((await recovery.restore('text')).history.document.layers).toEqual([kept]);

    const installed = { ...kept, standIn: { ...kept.standIn, fonts: ['DejaVu Sans'] } };
    expect((await opened(await projectOf(installed))).layer.standIn).toBeUndefined();
  });

  test.each([
    ['in a box', HEADLINE],
    [
      'that is turned',
      transformLayer(
        { ...HEADLINE, box: undefined, origin: 'baseline', offset: { x: 55, y: 10 } },
        rotation(20),
      ),
    ],
  ])('%s comes back from a Photoshop file, and is drawn again in its place', async (_, layer) => {
    const own = await opened(await projectOf(layer));
    const { notices, path, text } = await own.asPsd();
    expect(notices).toEqual([]);
    expect(text.styleRuns[1]).toMatchObject({
      length: 4,
      style: {
        font: { name: 'DejaVuSans-Bold' },
        fontSize: 18,
        leading: 27,
        tracking: 50,
        baselineShift: 4.5,
      },
    });
    const back = await opened(path);
    const { font, size, runs, box, align, lineSpacing } = layer;
    expect(back.layer).toMatchObject({
      text: layer.text,
      font,
      size,
      runs,
      align,
      lineSpacing,
      ...(box && { box }),
    });
    expectPixels(await back.pixels(), await own.pixels(), { tolerance: 1 });
    expectPixels(await back.pixels({ standIn: undefined }), await own.pixels(), { tolerance: 2 });
  });

  test('from Photoshop keeps the names of fonts that are missing, and says what an edit costs', async () => {
    const text = {
      ...{ text: 'Hello', transform: [2, 0, 0, 2, 3, 8], warp: { style: 'arc', value: 50 } },
      style: { font: { name: 'HarbourPro-SemiboldIt' }, fontSize: 5 },
    };
    const file = await opened(
      savePsd('warped.psd', {
        width: 19,
        height: 9,
        children: [{ name: 'Title', imageData: IMAGES.wide, text }],
      }),
    );
    expect(file.layer).toMatchObject({ font: 'Harbour Pro', weight: 600, italic: true, size: 10 });
    expect(await file.asPsd()).toMatchObject({ notices: [], text });
    expect(await file.asPsd({ text: 'Bye' })).toMatchObject({
      notices: ['Text lost its warp: “Title”.'],
      text: {
        text: 'Bye',
        transform: [1, 0, 0, 1, 3, 8],
        style: { ...text.style, fontSize: 10, fauxBold: false },
      },
    });
  });
});
