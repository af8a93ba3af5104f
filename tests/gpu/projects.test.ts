import { join } from 'node:path';
import { openInput } from '@main/jobs/open/input';
import { Converter } from '@main/jobs/converter';
import { StoredDocuments } from '@main/jobs/open/stored-documents';
import { AssetStore } from '@main/storage/asset-store';
import { tileStore } from '@main/storage/painted-tiles';
import { readProject } from '@main/storage/project/read-project';
import { writeProject } from '@main/storage/project/write-project';
import { RecoveryStore } from '@main/storage/recovery/recovery-store';
import { OpenImages } from '@main/jobs/open/open-images';
import { createAdjustment, createDocument, createLayer, withImage } from '@shared/document/create';
import { cornersOf } from '@shared/base/geometry/projection';
import { layerDefaults } from '@shared/document/create';
import { createEffect } from '@shared/document/effects';
import { changeStyling } from '@shared/document/styling-edits';
import * as histories from '@shared/document/history';
import { groupOf, putInGroup } from '@shared/document/several-layers';
import * as edits from '@shared/document/layer-edits';
import { allLayers } from '@shared/document/layer-tree';
import { createLayerMask } from '@shared/document/mask-edits';
import { maskOfShape } from '@shared/document/marks/mask';
import { Baker, hasUnbaked } from '@shared/editing/paint/baking';
import { addStroke, createStroke, surfaceOf } from '@shared/editing/paint/surface';
import { describeChange } from '@shared/files/project/history-log';
import { packHistory, unpackHistory } from '@shared/files/project/packed-history';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stepOf } from '../support/documents';
import { createEngine } from '../support/gpu';
import { temporaryFolder } from '../support/paths';
import { writePicture } from '../support/picture-files';
import { drawPixels, expectPixels, pixelAt, randomPixels } from '../support/pictures';

const folder = temporaryFolder();
const noise = randomPixels(24, 16, 'u8', { opaque: true });
const photo = await writePicture(join(folder, 'photo.png'), noise);
const logos = await Promise.all(
  [1, 2, 3].map((seed) =>
    writePicture(join(folder, `${seed}.png`), randomPixels(9, 7, 'u8', { seed })),
  ),
);

/** A computer with nothing in its store. Its engine has cached nothing either. */
function newMachine() {
  const store = new AssetStore(temporaryFolder());
  const images = new OpenImages(store);
  const stored = new StoredDocuments(store, images.keep);
  const own = createEngine({ budget: 2 ** 24 });
  return {
    store,
    plan: (document) => stored.plan(own, document),
    planner: (document) => stored.planner(own, document),
    read: async (document) => own.read((await stored.plan(own, document)).at(0)),
    async import(path) {
      const reference = await store.addFile(path);
      return { name: path, reference, description: await images.keep(reference) };
    },
    close: () => own.destroy(),
  };
}

const withStep = (document, layer, edit) =>
  edits.setSteps(document, layer.id, [...layer.steps, stepOf(edit)]);

/** Each is given the document, one of its layers, a number from 0 to 11 and the machine. */
const EDITS = {
  flip: (document, layer) => withStep(document, layer, { op: 'flip' }),
  rotateColors: (document, layer) => withStep(document, layer, { op: 'color-rotate' }),
  dropStep: (document, { id, steps }, n) =>
    edits.setSteps(document, id, steps.toSpliced(n % (steps.length || 1), 1)),
  reverseSteps: (document, { id, steps }) => edits.setSteps(document, id, steps.toReversed()),
  fade: (document, { id }, n) => edits.changeLayer(document, id, { opacity: (n + 1) / 13 }),
  markPhoto: (document, { id }) => ({ ...document, photoLayer: id }),
  remove: (document, { id }) => edits.removeLayer(document, id),
  lower: (document, { id }) =>
    edits.moveLayer(document, id, { id: document.layers[0].id, side: 'above' }),
  select: (document, _layer, n) => ({ ...document, selection: n % 2 ? ellipse(n) : undefined }),
  mask: (document, layer, n) =>
    edits.changeLayer(document, layer.id, { mask: createLayerMask(layer, ellipse(n)) }),
  group: (document, layer) => putInGroup(document, groupOf(document, [layer], 'Group')),
  adjust: (document) =>
    edits.addLayer(document, createAdjustment('Invert', [stepOf({ op: 'invert' })]), CANVAS),
  async addLayer(document, { id }, n, machine) {
    const image = await machine.import(logos[n % 3]);
    return edits.addLayer(
      withImage(document, image),
      createLayer(image, { x: n, y: 2 }),
      CANVAS,
      id,
    );
  },
  async inset(document, layer, n, machine) {
    const image = await machine.import(logos[n % 3]);
    return withStep(withImage(document, image), layer, { op: 'inset', source: image.reference });
  },
  async paint(document, layer, n, machine) {
    if (layer.kind !== 'image') return document;
    const surface = surfaceOf(document, await machine.plan(document), layer, false);
    const path = {
      points: [
        [n, 4, 3, 1],
        [20, n, 3, 1],
      ],
      hardness: 0.5,
    };
    const ink = { kind: 'color', color: [n / 12, 0.5, 0, 1] };
    return addStroke(document, surface, createStroke(surface, { ink, opacity: 1, path }));
  },
};

const CANVAS = { x: 0, y: 0, width: 24, height: 16 };

function ellipse(n) {
  return maskOfShape({ kind: 'ellipse', rect: { x: n / 3, y: 1, width: 15, height: 12 } });
}

const action = fc.record({
  kind: fc.oneof(
    { weight: 5, arbitrary: fc.constantFrom(...Object.keys(EDITS)) },
    { weight: 4, arbitrary: fc.constantFrom('undo', 'undo', 'redo', 'bake', 'reopen', 'crash') },
  ),
  n: fc.nat(11),
});

/** One person's work, in which the history passes through files and the model's never does. */
class Work {
  machine = newMachine();
  recoveryFolder = temporaryFolder();
  kept = [];
  /** By entry of the model: its pixels, from when it was made. */
  pixels = [];

  async start() {
    const document = edits.freezeCanvas(createDocument(await this.machine.import(photo)), CANVAS);
    this.history = this.model = histories.startHistory(document);
    this.pixels = [noise];
    await this.keep();
  }

  both(change) {
    [this.history, this.model] = [change(this.history), change(this.model)];
  }

  async keep() {
    const change = await describeChange(this.kept, this.history, async () => {});
    const tab = { name: 'work', modified: true, position: 0, active: true };
    await new RecoveryStore(this.recoveryFolder, this.machine.store).keep(
      'work',
      { tab },
      change,
      !this.kept.length,
    );
    this.kept = this.history.entries;
  }

  undo = () => this.both(histories.undo);
  redo = () => this.both(histories.redo);

  async edit(kind, n) {
    const before = histories.committed(this.history);
    const layers = allLayers(before.layers);
    const after = await EDITS[kind](before, layers[n % layers.length], n, this.machine);
    const { index } = this.model;
    this.both((history) => histories.record(history, kind, after));
    if (this.model.index > index) this.pixels[index + 1] = await this.machine.read(after);
  }

  async bake() {
    const { machine, history } = this;
    const unbaked = history.entries.map(({ document }) => document).find(hasUnbaked);
    if (!unbaked) return;
    const baker = new Baker(machine.planner(unbaked), tileStore(machine.store));
    await baker.bake(unbaked);
    this.both((either) => histories.mapHistory(either, baker.swap));
  }

  async reopen() {
    const path = join(folder, 'work.lozenge');
    const history = packHistory(this.history);
    await writeProject(path, { history, store: this.machine.store, overwrite: true });
    this.machine.close();
    this.machine = newMachine();
    const project = await readProject(path, this.machine.store, { extent: 'history' });
    [this.history, this.kept] = [unpackHistory(project.history), []];
  }

  async crash() {
    const recovery = new RecoveryStore(this.recoveryFolder, this.machine.store);
    await this.machine.store.keepOnly(await recovery.assetsInUse());
    [this.history, this.kept] = [unpackHistory((await recovery.restore('work')).history), []];
  }
}

test('any edits, undos, redos, saves, reopenings and crashes give the same documents and pixels', async () => {
  const actions = fc.array(action, { minLength: 14, maxLength: 22 });
  const property = fc.asyncProperty(actions, async (chosen) => {
    const work = new Work();
    await work.start();
    for (const { kind, n } of [...chosen, { kind: 'reopen' }]) {
      await (kind in EDITS ? work.edit(kind, n) : work[kind]());
      await work.keep();
      expect(work.history).toEqual(work.model);
    }
    for (const [index, { document }] of work.history.entries.entries()) {
      expectPixels(await work.machine.read(document), work.pixels[index]);
    }
    work.machine.close();
  });
  await fc.assert(property, { seed: 5, numRuns: 6, endOnFailure: true });
});

test('patterns, blending options and marks outlast a crash and a project', async () => {
  const work = new Work();
  await work.start();
  const { reference: source, name } = await work.machine.import(logos[0]);
  const pattern = { source, name, scale: 1, angle: 0, offset: { x: 2, y: 0 } };
  const before = histories.committed(work.history);
  const corners = cornersOf({ x: 0, y: 0, width: 5, height: 3 });
  const marked = [
    { kind: 'redaction', corners },
    { kind: 'highlight', points: corners, width: 2.5 },
    { kind: 'marker', number: 3, size: 9 },
  ].reduce(
    (document, mark) =>
      edits.addLayer(
        document,
        { ...layerDefaults('Mark'), color: 'red', ...mark },
        { x: 0, y: 0, width: 40, height: 30 },
      ),
    before,
  );
  const after = changeStyling(marked, before.layers[0].id, () => ({
    effects: [createEffect('pattern-overlay', { pattern })],
    blendIf: [{ of: 'own', channel: 'red', edges: [20, 90, 255, 255] }],
    knockout: 'deep',
  }));
  work.both((history) => histories.record(history, 'style', after));
  const pixels = await work.machine.read(after);
  await work.keep();
  await work.crash();
  await work.reopen();
  expect(work.history).toEqual(work.model);
  expectPixels(await work.machine.read(histories.committed(work.history)), pixels);
  work.machine.close();
});

test('an engine whose cache is emptied holds one page, and draws as before', async () => {
  const machine = newMachine();
  const document = createDocument(await machine.import(photo));
  const { engine } = machine.planner(document);
  const before = engine.memory;
  await machine.read(document);
  expect(engine.memory).toBeGreaterThan(before);
  await engine.emptyCache();
  expect(engine.memory).toBe(before);
  expectPixels(await machine.read(document), noise);
});

test.each([
  ['beyond the canvas', { x: 20, y: -3 }, CANVAS],
  ['short of the canvas', { x: 3, y: 3 }, { x: -4, y: -2, width: 40, height: 30 }],
])(
  'edits of a project with layers %s stay editable, and show the same',
  async (_name, at, canvas) => {
    const machine = newMachine();
    const logo = await machine.import(logos[0]);
    const single = withImage(createDocument(await machine.import(photo)), logo);
    const document = edits.addLayer(single, createLayer(logo, at), canvas);
    const [first, second] = [join(folder, 'first.lozenge'), join(folder, 'second.lozenge')];
    const history = packHistory(histories.startHistory(document));
    await writeProject(first, { history, store: machine.store, overwrite: true });

    const converter = await Converter.open();
    const input = await openInput(first);
    const operations = [{ op: 'flip', values: {} }];
    await converter.write(input, {
      path: second,
      overwrite: true,
      operations,
      options: { format: 'lozenge' },
    });
    await input.close();

    const project = await readProject(second, machine.store, { extent: 'history' });
    const { entries } = unpackHistory(project.history);
    expect(entries.map(({ label }) => label)).toEqual(['Open', 'Add Flip']);
    expect(entries[0].document).toEqual(document);
    const before = await machine.read(document);
    const { width, height } = canvas;
    const flipped = drawPixels(width, height, 'u8', (x, y) => pixelAt(before, width - 1 - x, y));
    expectPixels(await machine.read(entries[1].document), flipped, { visibleFrom: 0.001 });
  },
);
