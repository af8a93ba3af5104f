import type { z } from 'zod';

interface Common {
  /** For the command line's help, the recipe schema, the manual and a field's tooltip. */
  readonly description: string;
  /** What holds when it is left out, as the end of "By default, …", if `default` does not say all. */
  readonly byDefault?: string;
  /** A link from the manual's table, in Markdown. */
  readonly see?: string;
  /** What stands for the value in help, where the type's own word is not the best. */
  readonly argument?: string;
  readonly shortFlag?: string;
  /** The options that cannot be given with it. */
  readonly conflicts?: readonly string[];
  /** Without one, it has no field in the windows. */
  readonly label?: string;
  /** What its field says while it is left out. */
  readonly blank?: string;
  /** In place of its type's usual control. */
  readonly control?: 'largest-file' | 'segmented' | 'checkbox';
}

interface SwitchOption extends Common {
  readonly type: 'switch';
  readonly default?: boolean | undefined;
  /** The help of its `--no-` form, for one where off is not the same as left out. */
  readonly opposite?: string;
  /** Its words in a list of on, off and left out, where the label with Yes and No will not do. */
  readonly asChoice?: { readonly label: string; readonly on: string; readonly off: string };
}

interface NumberOption extends Common {
  readonly type: 'number';
  readonly default?: number | undefined;
  readonly min: number;
  readonly max: number;
  readonly integer?: boolean;
}

interface ChoiceOption extends Common {
  readonly type: 'choice';
  readonly default?: string | number | undefined;
  readonly choices: readonly (string | number)[];
  /** By choice. By default, the choice itself. */
  readonly labels?: Readonly<Record<string, string>>;
  /** By choice: a sentence for below its field. */
  readonly meanings?: Readonly<Record<string, string>>;
}

interface TextOption extends Common {
  readonly type: 'text' | 'color';
  readonly default?: string | undefined;
}

/** A path, which a recipe keeps relative to itself. A batch notices when the file changes. */
interface FileOption extends Common {
  readonly type: 'file';
  readonly default?: undefined;
  /** For the dialog that chooses one. */
  readonly extensions: readonly string[];
}

/** Its flag may be repeated. */
interface PatternsOption extends Common {
  readonly type: 'patterns';
  /** For a list of something other than file patterns: the end of "It must be…". */
  readonly legal?: string;
  readonly default?: readonly string[] | undefined;
}

/** A value with a notation of its own, such as a file size. */
interface NotationOption extends Common {
  readonly type: 'notation';
  readonly default?: undefined;
  readonly argument: string;
  readonly schema: z.ZodType;
  /** The end of "It must be…". */
  readonly legal: string;
  /** Gives what `schema` then checks. The text is trimmed and in lower case. */
  parse(text: string): unknown;
  /** What a recipe may hold. By default, what `schema` takes. */
  readonly jsonType?: readonly string[];
  /** For the shell to complete. */
  readonly suggestions?: readonly string[];
}

/** The one declaration of an option. See "Adding an option" in docs/architecture.md. */
export type Option =
  | SwitchOption
  | NumberOption
  | ChoiceOption
  | TextOption
  | FileOption
  | PatternsOption
  | NotationOption;

/** By the name that recipes and the library use, in the order of help and fields. */
export type OptionTable<Declared = Option> = Readonly<Record<string, Declared>>;

/** An option that has a field in a window. */
export interface OptionField<Declared = Option> {
  readonly name: string;
  readonly option: Declared & { readonly label: string };
}

export function fieldsOf<Declared extends Option>(
  table: OptionTable<Declared>,
): OptionField<Declared>[] {
  return Object.entries(table).flatMap(([name, option]) =>
    option.label === undefined ? [] : [{ name, option: { ...option, label: option.label } }],
  );
}

interface PlainValues {
  switch: boolean;
  number: number;
  text: string;
  color: string;
  file: string;
  patterns: readonly string[];
}

export type ValueOf<Declared> = Declared extends { choices: readonly (infer Choice)[] }
  ? Choice
  : Declared extends { schema: z.ZodType<infer Value> }
    ? Value
    : Declared extends { type: infer Type extends keyof PlainValues }
      ? PlainValues[Type]
      : never;

/** As they are given: any may be left out. */
export type OptionValues<Table> = {
  -readonly [Name in keyof Table]?: ValueOf<Table[Name]> | undefined;
};

type Defaults<Table> = {
  [Name in keyof Table as Table[Name] extends { default: unknown } ? Name : never]: ValueOf<
    Table[Name]
  >;
};

/** With every option that has a default. */
export type SettledValues<Table> = OptionValues<Table> & Defaults<Table>;

export function withDefaults<Table extends OptionTable, Given extends OptionValues<Table>>(
  table: Table,
  given: Given,
): Given & Defaults<Table> {
  const missing = Object.entries(table)
    .filter(([name, option]) => given[name] === undefined && option.default !== undefined)
    .map(([name, option]) => [name, option.default]);
  return { ...given, ...(Object.fromEntries(missing) as Defaults<Table>) };
}

/** Changes the value of each option that names a file. */
export function mapFileOptions<Values extends object>(
  table: OptionTable,
  values: Values,
  change: (path: string) => string,
): Values {
  const changed = Object.entries(values).map(([name, value]: [string, unknown]) => [
    name,
    table[name]?.type === 'file' && typeof value === 'string' ? change(value) : value,
  ]);
  return Object.fromEntries(changed) as Values;
}
