import { existsSync, statSync } from 'node:fs';
import { join, posix, relative, sep } from 'node:path';
import { ORDER } from './eslint.order.js';

const root = import.meta.dirname;

/** The names on the way from the root to what is imported. Undefined for a package. */
function targetOf(file, specifier) {
  const [path] = specifier.split('?');
  const isAlias = path.startsWith('@') && Object.hasOwn(ORDER, path.slice(1).split('/')[0]);
  if (!isAlias && !path.startsWith('.')) return undefined;
  const target = isAlias ? path.slice(1) : posix.join(...file.slice(0, -1), path);
  const names = target.split('/').filter(Boolean);
  const onDisk = join(root, ...names);
  const isFolder =
    !existsSync(`${onDisk}.ts`) && existsSync(onDisk) && statSync(onDisk).isDirectory();
  return isFolder ? [...names, 'index'] : names;
}

/** What stands for a path in the order of the folder that holds it at `depth`. */
function entryOf(names, depth, order = []) {
  if (depth < names.length - 1) {
    return order.includes('others') && !order.includes(names[depth]) ? 'others' : names[depth];
  }
  const [stem] = names[depth].split('.');
  return order.includes(stem) ? stem : '*';
}

function unlistedPartOf(names) {
  for (let depth = 1; depth < names.length; depth++) {
    const order = ORDER[names.slice(0, depth).join('/')];
    if (order && !order.includes(entryOf(names, depth, order))) {
      return names.slice(0, depth + 1).join('/');
    }
  }
  return undefined;
}

function problemWith(file, target) {
  const depth = file.findIndex((name, index) => name !== target[index]);
  // Which top folder may use which is a matter of where it runs, and eslint.config.js says that.
  if (depth < 1) return undefined;
  const folder = file.slice(0, depth).join('/');
  const order = ORDER[folder];
  const [from, to] = [file, target].map((names) => entryOf(names, depth, order));
  if (from === to && from !== 'others') return undefined;
  if (!order) {
    if (from === '*') return undefined;
    return `${folder} needs an order in eslint.order.js before ${from} can import from the rest of it.`;
  }
  if (order.slice(0, Math.max(order.indexOf(from), 0)).includes(to)) return undefined;
  return `In ${folder}, ${file[depth]} may import only from what is before it in eslint.order.js, and ${target[depth]} is not.`;
}

/** Holds the source to the order in eslint.order.js. */
export const importOrder = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    const file = relative(root, context.filename).split(sep);
    const unlisted = unlistedPartOf(file);
    if (unlisted) {
      const message = `${unlisted} has no place in eslint.order.js.`;
      return { Program: () => context.report({ loc: { line: 1, column: 0 }, message }) };
    }
    const check = ({ source }) => {
      const specifier = source?.value ?? source?.quasis?.[0].value.cooked;
      const target = typeof specifier === 'string' && targetOf(file, specifier);
      const message = target && problemWith(file, target);
      if (message) context.report({ node: source, message });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      TSImportType: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
    };
  },
};
