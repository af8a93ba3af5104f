import { Workspace } from '@renderer/editor/workspace.svelte';
import { closeDocument, hasUnsavedWork, mayCloseWindow } from '@renderer/features/files/closing';
import { documentFiles } from '@renderer/editor/document-files';
import { save } from '@renderer/features/files/saving';
import { writeCopy } from '@renderer/features/files/writing';
import { host } from '@renderer/platform/bridge';
import { inTurn } from '@renderer/editor/in-turn';
import { createLayer, withAnimation } from '@shared/document/create';
import { record, startHistory } from '@shared/document/history';
import { changeLayer, setSteps } from '@shared/document/layer-edits';
import { leftOutOf } from '@shared/files/project/left-out';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { imageNamed, photoDocument, stepOf } from '../../support/documents';

vi.mock('@renderer/platform/bridge', () => ({ host: { request: vi.fn() } }));
vi.hoisted(() => vi.stubGlobal('reportError', console.error));

const photo = imageNamed('photo.jpg', 1);
const fileNamed = (name) => ({ grant: name, name, path: name });
const top = (document) => document.layers.at(-1).id;
const flip = (document) => setSteps(document, top(document), [stepOf({ op: 'flip' })]);
const rename = (name) => (document) => changeLayer(document, top(document), { name });
const addLayer = (document) => ({ ...document, layers: [...document.layers, createLayer(photo)] });

let workspace, answers, names, questions, disk, whileWriting, changedElsewhere;

beforeEach(() => {
  workspace = new Workspace({ image: async () => photo.description });
  workspace.useEngine({});
  [answers, names, questions, disk, whileWriting] = [[], [], [], {}, []];
  changedElsewhere = false;
  documentFiles.clear();
  const write = async ({ grant, document, history }) => {
    await whileWriting.shift()?.();
    disk[grant] = document ?? history.document;
    return { bytes: 1, notices: [], flattened: grant.endsWith('.psd') };
  };
  const main = {
    'window.ask'(question) {
      questions.push(question);
      return question.buttons.indexOf(answers.shift() ?? 'Cancel');
    },
    'saving.chooseDestination': ({ name }) => fileNamed(names.shift() ?? name),
    'saving.isUnchanged': () => !changedElsewhere,
    'saving.write': write,
    'projects.save': write,
  };
  host.request.mockImplementation(async (name, input) => main[name]?.(input));
});

function opened(name, ...changes) {
  const open = workspace.open(name, startHistory(photoDocument()));
  documentFiles.set(open, { ...fileNamed(name), origin: name, history: open.history });
  for (const change of changes) open.edit('Edit', change);
  return open;
}

async function closes(open, ...given) {
  answers = given;
  await closeDocument(workspace, open);
  return !workspace.documents.includes(open);
}

describe('an edit is asked about again', () => {
  test('if it is made while the save is writing', async () => {
    const open = opened('a.lozenge', flip);
    whileWriting = [() => open.edit('Late', rename('late'))];
    expect(await closes(open, 'Save', 'Cancel')).toBe(false);
    expect(await closes(open, 'Save')).toBe(true);
    expect(disk['a.lozenge'].layers[0].name).toBe('late');
  });

  test.each(['Save', 'Don’t Save'])('if its document was answered with %s', async (answer) => {
    const [first] = [opened('a.lozenge', flip), opened('b.lozenge', flip)];
    whileWriting = [
      ...(answer === 'Save' ? [undefined] : []),
      () => first.edit('Late', rename('late')),
    ];
    answers = [answer, 'Save', 'Cancel'];
    expect(await mayCloseWindow(workspace)).toBe(false);
    expect(questions.map(({ message }) => /“(.*)”/.exec(message)[1][0])).toEqual(['a', 'b', 'a']);
  });

  test('if its document was opened meanwhile', async () => {
    opened('a.lozenge', flip);
    whileWriting = [() => void opened('new.lozenge', flip)];
    answers = ['Save'];
    expect(await mayCloseWindow(workspace)).toBe(false);
  });

  test('but not if paint was only baked', async () => {
    const [first] = [opened('a.lozenge', flip), opened('b.lozenge', flip)];
    whileWriting = [() => first.amend(rename('baked'))];
    answers = ['Don’t Save', 'Save'];
    expect(await mayCloseWindow(workspace)).toBe(true);
  });
});

test('closing waits for a tool that is still working', async () => {
  const open = opened('a.lozenge');
  inTurn(open, () => open.edit('Fill', flip));
  expect(hasUnsavedWork(open)).toBe(true);
  expect(await closes(open, 'Cancel')).toBe(false);
});

test('a gesture that is under way is saved too', async () => {
  const open = opened('a.lozenge');
  open.preview('Drag', rename('dragged'));
  expect(await closes(open, 'Save')).toBe(true);
  expect(disk['a.lozenge'].layers[0].name).toBe('dragged');
});

test('closing waits for a save of something that has since been undone', async () => {
  const open = opened('a.lozenge', flip);
  let closed;
  whileWriting = [() => void (open.undo(), (closed = closes(open, 'Cancel')))];
  await save(open);
  expect(await closed).toBe(false);
});

test.each([
  ['flat.png', addLayer, 'the layers'],
  ['flat.png', flip, 'the operations and the history'],
  ['pixels.psd', flip, 'the layers as they are here'],
])('Save under the name %s leads on to a project', async (name, change, lacking) => {
  const open = opened('photo.heic', change);
  names = [name];
  expect(await closes(open, 'Save', 'Cancel')).toBe(false);
  expect(questions[1].detail).toContain(`cannot hold ${lacking}`);
  expect(await closes(open, 'Save')).toBe(true);
  expect(Object.keys(disk)).toEqual([name, name.replace(/\..*/, '.lozenge')]);
});

describe('a retouched photograph', () => {
  test('is saved once its own file has the result', async () => {
    const open = opened('photo.jpg', flip);
    await save(open);
    expect(await closes(open)).toBe(true);
    expect(questions).toEqual([]);
  });

  test.each([
    ['Save', 'photo.jpg'],
    ['Save as Project…', 'photo.lozenge'],
  ])('closes with %s, having said what its own file would lack', async (answer, name) => {
    expect(await closes(opened('photo.jpg', flip), answer)).toBe(true);
    expect(questions).toMatchObject([{ detail: expect.stringContaining('the history') }]);
    expect(Object.keys(disk)).toEqual([name]);
  });
});

test('changes to a project are not saved by a flat file', async () => {
  const open = opened('work.lozenge', flip);
  names = ['flat.png'];
  await save(open, { askWhere: true });
  expect(open.modified).toBe(true);
});

test.each(['photo.jpg', 'text.psd', 'work.lozenge'])(
  '%s is not written again unless something has changed',
  async (name) => {
    const open = opened(name);
    await save(open);
    names = [name];
    await save(open, { askWhere: true });
    expect(disk).toEqual({});
    changedElsewhere = true;
    await save(open);
    expect(Object.keys(disk)).toEqual([name]);
  },
);

test('a document whose file another tab replaces is no longer on disk', async () => {
  const [replaced, other] = [opened('a.png'), opened('b.png', flip)];
  names = ['a.png'];
  const destination = { title: 'Export', formats: ['png'], suffix: '' };
  await writeCopy(other, () => ({ document: other.document, options: {} }), destination);
  expect(await closes(replaced, 'Cancel')).toBe(false);
  expect(documentFiles.has(replaced)).toBe(false);
});

const animate = (document) => withAnimation(document, { frames: 2, fps: 8 });
const changeTo = (fields) => (document) => changeLayer(document, top(document), fields);

test.each([
  ['a.lozenge', addLayer, undefined],
  ['a.ora', addLayer, undefined],
  ['a.ora', animate, 'the frames'],
  ['a.png', animate, 'the frames'],
  ['a.gif', animate, undefined],
  ['a.gif', addLayer, 'the layers'],
  ['a.png', changeTo({ kind: 'text' }), 'the editable text'],
  ['a.png', changeTo({ mask: {} }), 'the mask'],
])('where the result is enough, case %#, %s lacks what it must', (name, change, lacks) => {
  const document = photoDocument();
  const history = record(startHistory(document), 'Edit', change(document));
  expect(leftOutOf(name, history, { resultIsEnough: true })).toBe(lacks);
});
