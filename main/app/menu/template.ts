import type { MenuItemConstructorOptions as Item } from 'electron';
import { MENUS, type Command, type MenuName } from '@shared/commands/command';
import { shortcutsOf } from '@shared/commands/shortcuts';
import { COMMANDS, type CommandId } from '@shared/commands/table';
import type { CommandState } from '@shared/protocol/commands';

/** One entry of a submenu that changes, such as a recent file. */
export interface ListEntry {
  readonly label: string;
  /** Starts a new section. */
  readonly separated?: boolean;
  run(): unknown;
}

/** Alt and a menu's first letter opens it, or its second if an earlier menu has that. */
function withAccessKey(name: MenuName): string {
  const at = MENUS.find((menu) => menu[0] === name[0]) === name ? 0 : 1;
  return `${name.slice(0, at)}&${name.slice(at)}`;
}

interface MenuSource {
  readonly mac: boolean;
  stateOf(command: Command<CommandId>): CommandState;
  entriesOf(id: CommandId): readonly ListEntry[];
  invoke(command: Command<CommandId>): void;
  choose(entry: ListEntry | undefined): void;
}

const SEPARATOR: Item = { type: 'separator' };

/** A single ampersand would underline the next letter and vanish. */
function literal(label: string): string {
  return label.replaceAll('&', '&&');
}

function listItem({ id, label }: Command<CommandId>, source: MenuSource): Item {
  // The item outlives this entry, so a click looks for the one that is there by then.
  const choose = (index: number): void => source.choose(source.entriesOf(id)[index]);
  const submenu = source
    .entriesOf(id)
    .flatMap((entry, index): Item[] => [
      ...(entry.separated && index > 0 ? [SEPARATOR] : []),
      { id: `${id}.${index}`, label: literal(entry.label), click: () => choose(index) },
    ]);
  return { id, label, enabled: submenu.length > 0, submenu };
}

/** macOS runs every shortcut that a menu shows, so a key that types would be taken from a field. */
function acceleratorOf(command: Command, mac: boolean): string | undefined {
  return shortcutsOf(command, mac).find((shortcut) => !mac || /(Cmd|Ctrl)\+|^F\d/.test(shortcut));
}

function commandItem(command: Command<CommandId>, source: MenuSource): Item {
  if (command.list) return listItem(command, source);
  const { enabled, checked = false, label = command.label } = source.stateOf(command);
  return {
    id: command.id,
    label: literal(label),
    enabled,
    ...(command.checkable && { type: 'checkbox', checked }),
    accelerator: acceleratorOf(command, source.mac),
    // The page matches the shortcuts of its own commands.
    registerAccelerator: command.inMain === true,
    click: () => source.invoke(command),
  };
}

function itemsOf(commands: Command<CommandId>[], source: MenuSource): Item[] {
  return commands.flatMap((command, index) => {
    const { section, submenu } = command;
    const members = commands.filter((other) => other.submenu === submenu);
    if (submenu && members[0] !== command) return [];
    const inside = (): Command<CommandId>[] =>
      members.map((one) => ({ ...one, submenu: undefined }));
    const item = submenu
      ? { label: submenu, submenu: itemsOf(inside(), source) }
      : commandItem(command, source);
    return index > 0 && commands[index - 1]?.section !== section ? [SEPARATOR, item] : [item];
  });
}

/** What the platform provides, at the end of each menu. */
function standardItems(menu: MenuName, mac: boolean): Item[] {
  if (menu === 'View') return [{ role: 'togglefullscreen' }];
  if (menu === 'File' && !mac) return [SEPARATOR, { role: 'quit' }];
  if (menu === 'Help' && !mac) return [SEPARATOR, { role: 'about', label: 'About Lozenge' }];
  return [];
}

function applicationMenu(source: MenuSource): Item {
  const own = COMMANDS.flatMap((command) =>
    command.macAppMenu ? commandItem({ ...command, label: command.macAppMenu }, source) : [],
  );
  const sections: Item[][] = [
    [{ role: 'about' }],
    own,
    [{ role: 'services' }],
    [{ role: 'hide' }, { role: 'hideOthers' }, { role: 'unhide' }],
    [{ role: 'quit' }],
  ];
  return { role: 'appMenu', submenu: sections.flatMap((items) => [SEPARATOR, ...items]).slice(1) };
}

export function menuTemplate(source: MenuSource): Item[] {
  const { mac } = source;
  const menus = MENUS.flatMap((name): Item[] => {
    const commands = COMMANDS.filter(
      ({ menu, macAppMenu }) => menu === name && !(mac && macAppMenu),
    );
    if (commands.length === 0) return [];
    const submenu = [...itemsOf(commands, source), ...standardItems(name, mac)];
    if (!mac) return [{ label: withAccessKey(name), submenu }];
    return name === 'Help'
      ? [{ role: 'windowMenu' }, { role: 'help', label: name, submenu }]
      : [{ label: name, submenu }];
  });
  return mac ? [applicationMenu(source), ...menus] : menus;
}
