import type { Command, Option } from 'commander';
import type { Parameter } from '@shared/operations/declaring/parameters';
import { OPERATIONS } from '@shared/operations/registry';

type Case = readonly [pattern: string, words: readonly string[]];

const OPERATION_NAMES = OPERATIONS.map(({ name }) => name);

function quoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

function flagsOf({ short, long }: Option): string[] {
  return [short, long].filter((flag) => flag !== undefined);
}

/** An option's declared choices, or those in a placeholder such as `<keep|no-gps|strip>`. */
function valuesOf({ argChoices, flags }: Option): readonly string[] {
  const words = /<(.*\|.*)>/.exec(flags)?.[1]?.split('|') ?? [];
  return argChoices ?? words.filter((word) => /^[a-z\d][^A-Z]*$/.test(word));
}

function choicesOf(parameter: Parameter): readonly string[] {
  if (parameter.type === 'boolean') return ['true', 'false'];
  return parameter.type === 'choice' ? parameter.choices : [];
}

function commandCases(command: Command, program: Command): Case[] {
  const help = command.createHelp();
  const isRoot = command === program;
  const name = isRoot ? '' : command.name();
  const options = [...help.visibleOptions(command), ...(isRoot ? [] : program.options)];
  const commands = program.commands.map((one) => one.name());
  const operands: Record<string, readonly string[]> = {
    '': [...commands, 'help'],
    ops: OPERATION_NAMES,
  };
  return [
    ...options
      .filter(({ required }) => required)
      .map((option): Case => {
        const patterns = flagsOf(option).map((flag) => `${quoted(`${name} ${flag} `)}*`);
        return [patterns.join(' | '), valuesOf(option)];
      }),
    [`${quoted(`${name} `)}*' -'*`, options.flatMap(flagsOf)],
    [`${quoted(`${name} `)}*`, operands[name] ?? command.registeredArguments[0]?.argChoices ?? []],
    ...(isRoot ? [[`'help '*`, commands] as const] : []),
  ];
}

function operationCases(): Case[] {
  return OPERATIONS.flatMap(({ name, parameters }): Case[] => {
    const used = Object.entries<Parameter>(parameters).filter(([, { unused }]) => !unused);
    return [
      [quoted(`${name}:`), used.map(([key]) => `${key}=`)],
      ...used
        .map(([key, parameter]): Case => [quoted(`${name}:${key}=`), choicesOf(parameter)])
        .filter(([, words]) => words.length > 0),
    ];
  });
}

function lookUp(name: string, cases: Case[]): string {
  const lines = cases.map(
    ([pattern, words]) => `    ${pattern}) offered=(${words.map(quoted).join(' ')}) ;;`,
  );
  return `${name}() {\n  case $1 in\n${lines.join('\n')}\n  esac\n}\n`;
}

/**
 * Shell functions that both bash and zsh can run. `_lozenge_offer` is given the words typed after
 * "lozenge". It sets `stem` to the settled start of the last word, and `offered` to what may follow.
 */
export function candidateFunctions(program: Command): string {
  const commands = [...program.commands, program].flatMap((one) => commandCases(one, program));
  const names = [...program.commands.map((command) => command.name()), 'help'];
  return `${lookUp('_lozenge_by_command', commands)}
${lookUp('_lozenge_by_operation', operationCases())}
_lozenge_offer() {
  local command='' previous='' current='' word setting
  for word in "$@"; do
    case $current in ${names.join(' | ')}) command=\${command:-$current} ;; esac
    previous=$current current=$word
  done
  stem='' offered=()
  case $current in --*=*) previous=\${current%%=*} stem=\${current%%=*}= current=\${current#*=} ;; esac
  if [[ $previous != --op ]]; then
    _lozenge_by_command "$command $previous $current"
  elif [[ $current != *:* ]]; then
    offered=(${OPERATION_NAMES.join(' ')})
  else
    setting=\${current#*:}
    setting=\${setting##*,}
    stem=$stem\${current%"$setting"}
    case $setting in *=*) setting=\${setting%%=*}= stem=$stem$setting ;; *) setting='' ;; esac
    _lozenge_by_operation "\${current%%:*}:$setting"
  fi
}
`;
}
