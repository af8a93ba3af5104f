import { getNodeValue } from 'jsonc-parser';
import { checkTemplate } from '../output/name-template';
import { UsageError } from '../../base/errors';
import { OutputOptions } from '../output/options';
import type { Edit } from '../../operations/declaring/operation';
import { readEdit } from '../../operations/validation';
import { decodeText } from '../../base/strings/decode-text';
import { parseBytes } from '../../base/strings/quantities';
import { JsonTree, type JsonNode } from './json-tree';
import { OUTPUT_OPTION_HELP, OUTPUT_OPTION_NAMES, readCount } from './output-options';
import { PLAIN_OUTPUT, RECIPE_LIMITS, RECIPE_VERSION } from './recipe';
import type { Recipe, RecipeOutput } from './recipe';

const RECIPE_KEYS = [
  '$schema',
  'version',
  'name',
  'description',
  'svgWidth',
  'svgHeight',
  'operations',
  'outputs',
];

function interpret(name: keyof OutputOptions, text: string): unknown {
  if (name === 'maxBytes') return parseBytes(text);
  if (name === 'format') return text.replace(/^\./, '');
  if (text === 'true' || text === 'false') return text === 'true';
  return /^\d+(\.\d+)?$/.test(text) ? Number(text) : text;
}

/** Checks one output option from JSON or typed text. `label` is what the user called it. */
export function readOutputOption(
  name: keyof OutputOptions,
  given: unknown,
  label: string,
): OutputOptions {
  const value = typeof given === 'string' ? interpret(name, given.trim().toLowerCase()) : given;
  const { data } = OutputOptions.safeParse({ [name]: value ?? null });
  if (data) return data;
  const { legal } = OUTPUT_OPTION_HELP[name];
  throw new UsageError(`${label} must be ${legal}, not ${JSON.stringify(given)}.`);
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
  const members = tree.members(node, 'an output', ['name', 'operations', ...OUTPUT_OPTION_NAMES]);
  const name = tree.text(members.get('name'), 'name');
  if (name !== undefined) tree.at(members.get('name') ?? node, () => checkTemplate(name));
  const options: OutputOptions = {};
  for (const option of OUTPUT_OPTION_NAMES) {
    const value = members.get(option);
    if (!value) continue;
    const read = (): OutputOptions => readOutputOption(option, getNodeValue(value), `"${option}"`);
    Object.assign(options, tree.at(value, read));
  }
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
  const side = (name: string): number | undefined => {
    const node = members.get(name);
    return node && tree.at(node, () => readCount(`"${name}"`, getNodeValue(node)));
  };
  const operations = readOperations(tree, members.get('operations'));
  const outputs = tree
    .items(members.get('outputs'), 'outputs', RECIPE_LIMITS.outputs)
    .map((node) => readOutput(tree, node));
  return {
    name: tree.text(members.get('name'), 'name'),
    description: tree.text(members.get('description'), 'description'),
    svgWidth: side('svgWidth'),
    svgHeight: side('svgHeight'),
    operations,
    outputs: outputs.length > 0 ? outputs : [PLAIN_OUTPUT],
  };
}
