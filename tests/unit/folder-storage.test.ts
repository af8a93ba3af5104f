import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { rmSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ratingInFile } from '@main/formats/common/metadata/rating';
import { AssetStore } from '@main/storage/asset-store';
import { KeptEdits } from '@main/storage/folder/kept-edits';
import { listPictures } from '@main/storage/folder/list-pictures';
import { readRating, unshelveRating, writeRating } from '@main/storage/folder/ratings';
import { Shelf } from '@main/storage/folder/shelf';
import { setSteps } from '@shared/document/layer-edits';
import { keptDocument, ORIGINAL, uneditedDocument } from '@shared/files/folder/kept-document';
import { withAssetReplaced } from '@shared/files/folder/kept-document';
import { describe, expect, test } from 'vitest';
import { imageNamed, stepOf } from '../support/documents';
import { exifOf, packet } from '../support/metadata';
import { temporaryFolder } from '../support/paths';
import { alteredCopy, entriesOf } from '../support/projects';

const hasExiftool = spawnSync('exiftool', ['-ver']).status === 0;
const tagsOf = (path) => JSON.parse(execFileSync('exiftool', ['-j', '-G1', '-XMP:all', path]))[0];
const unedited = uneditedDocument(imageNamed('a.jpg', 1));
const original = { width: 4, height: 3, dateTaken: null };
const sidecarWith = (...steps) => ({
  document: setSteps(unedited, 'original', steps.map(stepOf)),
  original,
});

function shoot(files) {
  const root = temporaryFolder();
  const at = (name = '') => join(root, 'card', name);
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(at(name)), { recursive: true });
    writeFileSync(at(name), text);
  }
  const [shelf, store] = [new Shelf(join(root, 'shelf')), new AssetStore(join(root, 'store'))];
  const picture = async (name, folder = at()) =>
    (await listPictures(folder)).find((one) => one.name === name);
  return {
    ...{ root, at, shelf, store, picture },
    session: () => new KeptEdits(store, shelf),
    names: () => readdirSync(at()).sort(),
    rating: async (name, folder) => readRating(await picture(name, folder), shelf),
    rate: async (name, rating) => writeRating(await picture(name), rating, shelf),
  };
}

/** Root may write anywhere, so the work is done as another user. */
async function whileLocked({ root, at }, work) {
  chmodSync(root, 0o777);
  chmodSync(at(), 0o555);
  const isRoot = process.geteuid() === 0;
  if (isRoot) process.seteuid(65534);
  try {
    await work();
  } finally {
    if (isRoot) process.seteuid(0);
    chmodSync(at(), 0o755);
  }
}

test('a folder lists its pictures by name, and a card those in its folders', async () => {
  const names = ['b10.JPG', 'b2.jpg', 'b2.jpg.lozenge-edits', 'b2.jpg.xmp', '._b2.jpg', 'in/c.png'];
  const listed = async (files) =>
    (await listPictures(shoot(Object.fromEntries(files.map((one) => [one, '']))).at())).map(
      ({ name }) => name,
    );
  expect(await listed(names)).toEqual(['b2.jpg', 'b10.JPG']);
  expect(await listed(['DCIM/101X/a.jpg', 'DCIM/100X/a.jpg', 'MISC/log.txt'])).toEqual([
    'DCIM/100X/a.jpg',
    'DCIM/101X/a.jpg',
  ]);
});

describe('edits', () => {
  test('a document whose edits are all gone needs no sidecar', () => {
    const { reference } = imageNamed('a.jpg', 1);
    const kept = (document) =>
      keptDocument(withAssetReplaced(document, ORIGINAL, reference), reference, unedited);
    const assets = { ...unedited.assets, [imageNamed('logo', 2).reference]: { name: 'logo' } };
    expect(kept({ ...unedited, assets, selection: { base: 1, parts: [] } })).toBeUndefined();
    const off = setSteps(unedited, 'original', [{ ...stepOf({ op: 'flip' }), enabled: false }]);
    expect(kept(off)).toEqual(off);
  });

  test('they are small, hold their other files, and move with the folder', async () => {
    const { at, root, store, session, names } = shoot({ 'a.jpg': 'a', 'a.CR2': 'raw' });
    const file = await store.addBytes('warm.cube', Buffer.from('LUT_1D_SIZE 2\n0 0 0\n1 1 1\n'));
    const [edits, sidecar] = [session(), sidecarWith({ op: 'lut', file })];
    await edits.keep(at('a.jpg'), sidecar);
    expect(names()).toEqual(['a.CR2', 'a.jpg', 'a.jpg.lozenge-edits']);
    expect(readFileSync(at('a.jpg.lozenge-edits')).length).toBeLessThan(2000);
    expect(await edits.read(at('a.CR2'))).toBeUndefined();

    const elsewhere = shoot({});
    cpSync(at(), join(root, 'moved'), { recursive: true });
    expect(await elsewhere.session().read(join(root, 'moved', 'a.jpg'))).toEqual(sidecar);
    expect(String((await elsewhere.store.read(file)).bytes)).toContain('LUT_1D_SIZE');

    await edits.keep(at('a.jpg'), undefined);
    expect(names()).toEqual(['a.CR2', 'a.jpg']);
  });

  test.each([
    ['damaged', (path) => writeFileSync(path, readFileSync(path).subarray(0, 90))],
    ['newer-version', (path) => alteredCopy(path, path, { 'manifest.json': '{"version":99}' })],
  ])('a sidecar that is %s is refused, and then set aside', async (code, spoil) => {
    const { at, session } = shoot({ 'a.jpg': 'a' });
    await session().keep(at('a.jpg'), sidecarWith({ op: 'flip' }));
    spoil(at('a.jpg.lozenge-edits'));
    const [edits, bytes] = [session(), readFileSync(at('a.jpg.lozenge-edits'))];
    await expect(edits.read(at('a.jpg'))).rejects.toMatchObject({ code });
    const { setAside } = await edits.keep(at('a.jpg'), sidecarWith({ op: 'invert' }));
    expect(readFileSync(setAside)).toEqual(bytes);
    expect((await edits.keep(at('a.jpg'), sidecarWith({ op: 'flip' }))).setAside).toBeUndefined();
  });

  test('edits that were made elsewhere meanwhile are set aside, even by a reset', async () => {
    const { at, session } = shoot({ 'a.jpg': 'a' });
    const [here, there] = [session(), session()];
    await here.keep(at('a.jpg'), sidecarWith({ op: 'flip' }));
    await there.read(at('a.jpg'));
    await there.keep(at('a.jpg'), sidecarWith({ op: 'invert' }));
    const { setAside } = await here.keep(at('a.jpg'), undefined);
    expect(Buffer.from(entriesOf(setAside)['document.json']).toString()).toContain('invert');
  });
});

describe.skipIf(!process.geteuid)('a card that cannot be written', () => {
  test('keeps edits and ratings wherever it is mounted, and hands them to a copy', async () => {
    const card = shoot({ 'a.jpg': 'a', 'b.jpg': 'b' });
    const { at, root, shelf, session, names } = card;
    await session().keep(at('b.jpg'), sidecarWith({ op: 'invert' }));
    const [before, sidecar] = [names(), sidecarWith({ op: 'flip' })];
    await whileLocked(card, async () => {
      const edits = session();
      expect((await edits.keep(at('a.jpg'), sidecar)).shelved.code).toBe('not-permitted');
      await edits.read(at('b.jpg'));
      await edits.keep(at('b.jpg'), undefined);
      await card.rate('a.jpg', 4);
      await edits.unshelve(at('a.jpg'));
    });
    expect(names()).toEqual(before);
    expect(await session().read(at('b.jpg'))).toBeUndefined();

    const copy = join(root, 'copy');
    cpSync(at(), copy, { recursive: true });
    expect(await session().read(join(copy, 'a.jpg'))).toEqual(sidecar);
    for (const name of ['a.jpg', 'b.jpg']) await session().unshelve(join(copy, name));
    await unshelveRating(await card.picture('a.jpg', copy), shelf);
    expect(readdirSync(copy).sort()).toEqual([
      'a.jpg',
      'a.jpg.lozenge-edits',
      'a.jpg.xmp',
      'b.jpg',
    ]);
    expect([await card.rating('a.jpg', copy), await card.rating('a.jpg')]).toEqual([4, 4]);

    const edits = session();
    await edits.read(join(copy, 'a.jpg'));
    await edits.keep(join(copy, 'a.jpg'), undefined);
    expect(await edits.read(join(copy, 'a.jpg'))).toBeUndefined();

    writeFileSync(at('a.jpg'), 'z');
    expect(await card.rating('a.jpg'), 'another card’s picture').toBeUndefined();
  });

  test('keeps what was done after it was pulled out', async () => {
    const { at, root, session } = shoot({ 'a.jpg': 'a' });
    const [edits, sidecar] = [session(), sidecarWith({ op: 'flip' })];
    await edits.read(at('a.jpg'));
    renameSync(at(), join(root, 'away'));
    await edits.keep(at('a.jpg'), sidecar);
    renameSync(join(root, 'away'), at());
    expect(await session().read(at('a.jpg'))).toEqual(sidecar);
  });
});

describe('ratings', () => {
  const xmp = (attributes, body = '') => `<?xml version="1.0" encoding="UTF-8"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/" x:xmptk="Another">
 <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
  <rdf:Description rdf:about="" xmlns:xmp="http://ns.adobe.com/xap/1.0/"
    xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:darktable="http://darktable.sf.net/"
    xmlns:crs="http://ns.adobe.com/camera-raw-settings/1.0/"
    xmlns:xmpDM="http://ns.adobe.com/xmp/1.0/DynamicMedia/"
    xmlns:photoshop="http://ns.adobe.com/photoshop/1.0/" ${attributes}>${body}</rdf:Description>
 </rdf:RDF>
</x:xmpmeta>
`;
  const CONTENT = `<dc:subject><rdf:Bag><rdf:li>Å &amp; “b”</rdf:li></rdf:Bag></dc:subject>
    <darktable:history><rdf:Seq><rdf:li darktable:operation="exposure" darktable:params="0a1b"/>
    </rdf:Seq></darktable:history>`;

  test.skipIf(!hasExiftool)('ExifTool reads ours, and finds all else as it was', async () => {
    const { at, rate, names } = shoot({
      ...{ 'new.CR2': '', 'new.jpg': '', 'a.NEF': '', 'b.jpg': '' },
      'a.xmp': xmp('xmp:Rating="1" crs:Exposure2012="+0.50" xmp:Label="two&#xA;lines"', CONTENT),
      'b.jpg.xmp': xmp('darktable:xmp_version="5"', CONTENT),
    });
    const before = ['a.xmp', 'b.jpg.xmp'].map((name) => tagsOf(at(name)));
    for (const [name, stars] of Object.entries({
      'new.CR2': 5,
      'new.jpg': -1,
      'a.NEF': 3,
      'b.jpg': 2,
    }))
      await rate(name, stars);
    const files = names().filter((name) => name.endsWith('.xmp'));
    expect(files).toEqual(['a.xmp', 'b.jpg.xmp', 'new.jpg.xmp', 'new.xmp']);
    const after = files.map((name) => tagsOf(at(name)));
    expect(after.map((tags) => tags['XMP-xmp:Rating'])).toEqual([3, 2, -1, 5]);
    for (const [index, tags] of before.entries())
      expect(after[index]).toEqual({ ...tags, 'XMP-xmp:Rating': 3 - index });
    expect(readFileSync(at('a.xmp'), 'utf8')).toMatch(/^<\?xml version/);
  });

  test('a sidecar with the short name serves one picture, and the later of two counts', async () => {
    const { at, rating, rate } = shoot({
      ...{ 'a.CR2': '', 'a.jpg': '', 'a.xmp': xmp('xmp:Rating="4"') },
      ...{
        'b.CR2': '',
        'b.jpg': '',
        'b.xmp': xmp('xmp:Rating="2" photoshop:SidecarForExtension="JPG"'),
      },
      ...{ 'c.jpg': '', 'c.XMP': xmp('', '<xmp:Rating>3.0</xmp:Rating>') },
      ...{ 'd.ARW': '', 'd.xmp': xmp('xmp:Rating="1"'), 'd.ARW.xmp': xmp('xmp:Rating="5"') },
    });
    utimesSync(at('d.ARW.xmp'), 1, 1);
    const names = ['a.CR2', 'a.jpg', 'b.CR2', 'b.jpg', 'c.jpg', 'd.ARW'];
    const all = () => Promise.all(names.map((name) => rating(name)));
    expect(await all()).toEqual([4, undefined, undefined, 2, 3, 1]);
    for (const name of ['a.jpg', 'b.CR2', 'd.ARW']) await rate(name, 0);
    rmSync(at('d.xmp'));
    expect(await all()).toEqual([4, 0, 0, 2, 3, 0]);
  });

  test('a flag that rejects is read, and stars take it away', async () => {
    const flagged = xmp('xmp:Rating="3" xmpDM:pick="-1" xmpDM:good="False"');
    const { rating, rate } = shoot({ 'a.CR3': '', 'a.xmp': flagged });
    expect(await rating('a.CR3')).toBe(-1);
    await rate('a.CR3', 2);
    expect(await rating('a.CR3')).toBe(2);
  });

  test.each(['<x:xmpmeta><rdf:RDF', '<notes>mine</notes>'])('%s stays as it is', async (text) => {
    const { at, rating, rate } = shoot({ 'a.jpg': 'a', 'a.jpg.xmp': text });
    expect((await rate('a.jpg', 5)).code).toBe('damaged');
    expect([readFileSync(at('a.jpg.xmp'), 'utf8'), await rating('a.jpg')]).toEqual([text, 5]);
  });

  test('a camera’s rating is read from XMP, or else from EXIF', () => {
    const exif = exifOf([0x4746, { type: 3, bytes: Buffer.from([2, 0]) }]);
    expect(ratingInFile({ exif })).toBe(2);
    expect(ratingInFile({ exif, xmp: packet('<xmp:Rating>4</xmp:Rating>') })).toBe(4);
    expect(ratingInFile({})).toBeUndefined();
  });
});
