import { parseTree, printParseErrorCode, visit, type Node, type ParseError } from 'jsonc-parser';
import { UsageError } from '../../base/errors';
import { suggestion } from '../../base/strings/nearest-name';

export type JsonNode = Node;

const SYNTAX_PROBLEMS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'this is not JSON. Names and text need straight double quotes',
  PropertyNameExpected: 'a name in double quotes is missing',
  ValueExpected: 'a value is missing',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is more text after the closing }',
  UnexpectedEndOfString: 'a closing quote is missing',
  InvalidEscapeCharacter: 'a backslash must be doubled. Paths can use / in its place',
};

/** A JSON text, comments and trailing commas allowed, whose errors name the file and the place. */
export class JsonTree {
  readonly root: JsonNode;
  readonly #text: string;
  readonly #fileName: string;

  constructor(text: string, fileName: string, maxDepth: number) {
    this.#text = text;
    this.#fileName = fileName;
    this.#checkDepth(maxDepth);
    const errors: ParseError[] = [];
    const root = parseTree(text, errors, { allowTrailingComma: true });
    const [error] = errors;
    if (error || !root) {
      const problem = error && SYNTAX_PROBLEMS[printParseErrorCode(error.error)];
      this.fail(error ?? { offset: 0 }, `${problem ?? 'this is not valid JSON'}.`);
    }
    this.root = root;
  }

  fail({ offset }: { offset: number }, problem: string): never {
    const lines = this.#text.slice(0, offset).split(/\r\n|\r|\n/);
    const column = (lines.at(-1)?.length ?? 0) + 1;
    throw new UsageError(`${this.#fileName}, line ${lines.length}, column ${column}: ${problem}`);
  }

  /** Runs a check whose `UsageError` knows nothing of the file, and adds the place to it. */
  at<Result>(node: JsonNode, check: () => Result): Result {
    try {
      return check();
    } catch (error) {
      if (error instanceof UsageError) this.fail(node, error.message);
      throw error;
    }
  }

  /** The members of an object by name. With `allowed`, any other name is an error. */
  members(node: JsonNode, subject: string, allowed?: readonly string[]): Map<string, JsonNode> {
    if (node.type !== 'object') this.fail(node, `${subject} must be an object, in { }.`);
    const members = new Map<string, JsonNode>();
    for (const property of node.children ?? []) {
      const [key, value] = property.children ?? [];
      const name = String(key?.value);
      if (members.has(name)) this.fail(property, `"${name}" is given twice.`);
      if (allowed && !allowed.includes(name)) {
        this.fail(property, `${subject} has no "${name}".${suggestion(name, allowed)}`);
      }
      if (value) members.set(name, value);
    }
    return members;
  }

  items(node: JsonNode | undefined, name: string, most: number): JsonNode[] {
    if (!node) return [];
    if (node.type !== 'array') this.fail(node, `"${name}" must be a list, in [ ].`);
    const items = node.children ?? [];
    if (items.length > most) this.fail(node, `there can be at most ${most} ${name}.`);
    return items;
  }

  text(node: JsonNode | undefined, name: string): string | undefined {
    if (node && node.type !== 'string') this.fail(node, `"${name}" must be text, in quotes.`);
    return node?.value as string | undefined;
  }

  /** The parser recurses, so it is stopped before it can overflow the stack. */
  #checkDepth(maxDepth: number): void {
    let depth = 0;
    const open = (offset: number): void => {
      if (++depth > maxDepth) this.fail({ offset }, `it is nested more than ${maxDepth} deep.`);
    };
    const close = (): void => void depth--;
    visit(this.#text, {
      onObjectBegin: open,
      onArrayBegin: open,
      onObjectEnd: close,
      onArrayEnd: close,
    });
  }
}
