import { getNodeValue } from 'jsonc-parser';
import { checkTemplate } from '../output/name-template';
import { UsageError } from '../../base/errors';
import { READ_OPTIONS } from '../formats/read-options';
import type { OptionTable, OptionValues } from '../options/declaration';
import { readOption } from '../options/reading';
import { OUTPUT_OPTIONS } from '../output/options';
import type { Edit } from '../../operations/declaring/operation';
import { readEdit } from './read-edit';
import { decodeText } from '../../base/strings/decode-text';
import { JsonTree, type JsonNode } from './json-tree';
import { DATA_OPTIONS } from './options';
import { PLAIN_OUTPUT, RECIPE_LIMITS, RECIPE_VERSION } from './recipe';
import type { Recipe, RecipeOutput } from './recipe';

const RECIPE_KEYS = [
  '$schema',
  'version',
  'name',
  'description',
  ...Object.keys(READ_OPTIONS),
  ...Object.keys(DATA_OPTIONS),
  'operations',
  'outputs',
];

const OUTPUT_KEYS = ['name', 'operations', ...Object.keys(OUTPUT_OPTIONS)];

function readTable<Table extends OptionTable>(
  tree: JsonTree,
  members: ReadonlyMap<string, JsonNode>,
  table: Table,
): OptionValues<Table> {
  const values = Object.entries(table).flatMap(([name, option]) => {
    const node = members.get(name);
    if (!node) return [];
    return [[name, tree.at(node, () => readOption(option, getNodeValue(node), `"${name}"`))]];
  });
  return Object.fromEntries(values) as OptionValues<Table>;
}

function readOperations(tree: JsonTree, list: JsonNode | undefined): Edit[] {
  return tree.items(list, 'operations', RECIPE_LIMITS.operations).map((node) => {
    const members = tree.members(node, 'an operation');
    const op = tree.text(members.get('op'), 'op');
    if (op === undefined) tree.fail(node, 'an operation needs its name, as in "op": "flip".');
    members.delete('op');
    const values = [...members].map(([name, value]) => [name, getNodeValue(value)] as const);
    return tree.at(node, () => readEdit(op, Object.fromEntries(values)));
  });
}

function readOutput(tree: JsonTree, node: JsonNode): RecipeOutput {
  const members = tree.members(node, 'an output', OUTPUT_KEYS);
  const name = tree.text(members.get('name'), 'name');
  if (name !== undefined) tree.at(members.get('name') ?? node, () => checkTemplate(name));
  const options = readTable(tree, members, OUTPUT_OPTIONS);
  return { name, operations: readOperations(tree, members.get('operations')), options };
}

function checkVersion(tree: JsonTree, node: JsonNode | undefined): void {
  if (!node) tree.fail(tree.root, `a recipe needs "version": ${RECIPE_VERSION}.`);
  if (String(node.value) === String(RECIPE_VERSION)) return;
  const newer = Number(node.value) > RECIPE_VERSION;
  const advice = newer ? ' This recipe needs a newer Lozenge.' : '';
  tree.fail(node, `"version" must be ${RECIPE_VERSION}.${advice}`);
}

/** For a recipe that is in no file. */
export function recipeFromText(text: string, name = 'The recipe'): Recipe {
  return parseRecipe(new TextEncoder().encode(text), name);
}

/** Throws a `UsageError` that names the file and the place. Paths are left as they are written. */
export function parseRecipe(bytes: Uint8Array, fileName: string): Recipe {
  if (bytes.length > RECIPE_LIMITS.bytes) {
    throw new UsageError(`${fileName} is larger than a recipe may be (1 MiB).`);
  }
  const text = decodeText(bytes);
  if (text.trim() === '') throw new UsageError(`${fileName} is empty, so it is not a recipe.`);
  const tree = new JsonTree(text, fileName, RECIPE_LIMITS.depth);
  // A newer version may have names that this one does not know.
  checkVersion(tree, tree.members(tree.root, 'a recipe').get('version'));
  const members = tree.members(tree.root, 'a recipe', RECIPE_KEYS);
  const read = readTable(tree, members, READ_OPTIONS);
  const operations = readOperations(tree, members.get('operations'));
  const outputs = tree
    .items(members.get('outputs'), 'outputs', RECIPE_LIMITS.outputs)
    .map((node) => readOutput(tree, node));
  return {
    name: tree.text(members.get('name'), 'name'),
    description: tree.text(members.get('description'), 'description'),
    read: Object.keys(read).length > 0 ? read : undefined,
    ...readTable(tree, members, DATA_OPTIONS),
    operations,
    outputs: outputs.length > 0 ? outputs : [PLAIN_OUTPUT],
  };
}
