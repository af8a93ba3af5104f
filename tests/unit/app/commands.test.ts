import { menuTemplate } from '@main/app/menu/template';
import { describeShortcut, matchesShortcut, shortcutsOf } from '@shared/commands/shortcuts';
import { COMMANDS, findCommand } from '@shared/commands/table';
import { OPERATIONS } from '@shared/operations/registry';
import { expect, test } from 'vitest';

function template(mac, entries = []) {
  return menuTemplate({ mac, stateOf: () => ({ enabled: true }), entriesOf: () => entries });
}

const flatten = (items) => items.flatMap((item) => [item, ...flatten(item.submenu ?? [])]);

test.each([true, false])('ids and shortcuts are unique (macOS: %s)', (mac) => {
  const names = COMMANDS.flatMap((command) => [command.id, ...shortcutsOf(command, mac)]);
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});

test('every operation is in the Image menu, under its group', () => {
  const image = template(false).find(({ label }) => label === '&Image').submenu;
  for (const { name, group } of OPERATIONS) {
    const { submenu } = image.find(({ label }) => label?.replace('Layer ', '') === group);
    expect(submenu.map(({ id }) => id)).toContain(`operation.${name}`);
  }
});

test('macOS has its own menus, and Quit is not in File', () => {
  const roles = (items) => items.flatMap(({ role }) => role ?? []);
  expect(roles(template(true))).toEqual(['appMenu', 'windowMenu', 'help']);
  expect(roles(flatten(template(true).slice(1)))).not.toContain('quit');
  expect(roles(template(false)[0].submenu)).toContain('quit');
});

test.each([
  [true, 'appMenu', 'Settings…', 'Cmd+,'],
  [false, '&Edit', 'Preferences…', 'Ctrl+,'],
])('Preferences is in its usual place (macOS: %s)', (mac, ...expected) => {
  const places = template(mac).flatMap((menu) =>
    (menu.submenu ?? [])
      .filter(({ id }) => id === 'edit.preferences')
      .map(({ label, accelerator }) => [menu.role ?? menu.label, label, accelerator]),
  );
  expect(places).toEqual([expected]);
});

test('on macOS a menu shows no key that types, because it would take it from a field', () => {
  const keysOf = (mac) =>
    ['view.split', 'image.addOperation', 'edit.clear', 'animation.play', 'file.save'].map(
      (wanted) => flatten(template(mac)).find(({ id }) => id === wanted).accelerator,
    );
  expect(keysOf(true)).toEqual([undefined, undefined, undefined, undefined, 'Cmd+S']);
  expect(keysOf(false)).toEqual(['Y', '/', 'Delete', 'Shift+Space', 'Ctrl+S']);
});

test('an ampersand in a file’s name stays in the menu', () => {
  const items = flatten(template(false, [{ label: 'salt & pepper.png' }]));
  expect(items.find(({ id }) => id === 'file.openRecent.0').label).toBe('salt && pepper.png');
});

test.each([
  ['Ctrl+Z', { key: 'z', code: 'KeyZ' }, true],
  ['Ctrl+Z', { key: 'Z', code: 'KeyZ', shiftKey: true }, false],
  ['Ctrl+Shift+Z', { key: 'Z', code: 'KeyZ', shiftKey: true }, true],
  ['Cmd+Z', { key: 'z', code: 'KeyZ' }, false],
  ['Ctrl+Z', { key: 'я', code: 'KeyZ' }, true],
  ['Ctrl+Z', { key: 'y', code: 'KeyZ' }, false],
  ['Ctrl+Plus', { key: '+', code: 'Equal', shiftKey: true }, true],
  ['Ctrl+Tab', { key: 'Tab', code: 'Tab', shiftKey: true }, false],
])('%s against Ctrl with %j is %s', (shortcut, press, expected) => {
  const held = { ctrlKey: true, metaKey: false, altKey: false, shiftKey: false };
  expect(matchesShortcut(shortcut, { ...held, ...press })).toBe(expected);
});

test('shortcuts are written in each platform’s way', () => {
  const redo = findCommand('edit.redo');
  expect([describeShortcut(redo, true), describeShortcut(redo, false)]).toEqual([
    '⇧⌘Z',
    'Ctrl+Shift+Z',
  ]);
});
