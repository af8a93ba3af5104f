import { PART_KINDS, type PartName } from '@shared/document/marks/parts';
import { WRITTEN_PARTS } from '@shared/document/marks/where';
import { OPERATION_GROUPS, type Operation } from '@shared/operations/declaring/operation';
import { defaultOf, isRequired, type Parameter } from '@shared/operations/declaring/parameters';
import { OPERATIONS } from '@shared/operations/registry';
import { describeLegalValues } from '@shared/operations/validation';
import { format } from 'prettier';
import { exampleOf } from './examples';
import { table } from './markdown';
import { PICTURE_FOLDER, resultFile, sampleFile } from './operation-pictures';
import intro from './operations-intro.md?raw';

const NOTICE =
  '<!-- Made by `npm run docs` from shared/operations and scripts/docs. Edit those. -->';

const code = (text: unknown): string => `\`${String(text)}\``;

function parameterRow([name, parameter]: [string, Parameter]): string[] {
  const value = defaultOf(parameter);
  const conditions = Object.entries(parameter.when ?? {}).map(
    ([other, wanted]) =>
      ` Only with ${wanted.map((choice) => code(`${other}=${choice}`)).join(' or ')}.`,
  );
  return [
    code(name),
    parameter.type === 'choice'
      ? parameter.choices.map(code).join(', ')
      : describeLegalValues(parameter),
    value === undefined ? (isRequired(parameter) ? 'required' : 'none') : code(value),
    parameter.description + conditions.join(''),
  ];
}

function section(operation: Operation): string[] {
  const { name, title, summary, parameters } = operation;
  const { input, values } = exampleOf(operation);
  const settings = Object.entries(values)
    .map((entry) => entry.join('='))
    .join(',');
  const rows = Object.entries(parameters).map(parameterRow);
  return [
    `### ${name}`,
    `**${title}.** ${summary}`,
    table(
      ['Before', 'After'],
      [
        `![${input}](${PICTURE_FOLDER}/${sampleFile(input)})`,
        `![${title}](${PICTURE_FOLDER}/${resultFile(name)})`,
      ],
    ),
    code(`--op ${name}${settings && `:${settings}`}`),
    ...(rows.length > 0 ? [table(['Parameter', 'Values', 'Default', 'Meaning'], ...rows)] : []),
  ];
}

function partSection(name: PartName): string[] {
  const { title, summary, parameters = {} } = PART_KINDS[name];
  const rows = Object.entries(parameters).map(parameterRow);
  return [
    `### ${name}(…)`,
    `**${title}.** ${summary}`,
    ...(rows.length > 0 ? [table(['Parameter', 'Values', 'Default', 'Meaning'], ...rows)] : []),
  ];
}

function headroomTable(): string {
  const named = (kind: Operation['headroom']): string =>
    OPERATIONS.filter(({ headroom }) => headroom === kind)
      .map(({ name }) => code(name))
      .join(', ');
  return table(
    ['At 8 and 16 bits', 'Operations'],
    ['Can bring it back', named('uses')],
    ['Hand it on to those', named('keeps')],
    ['Clip it for good', named(undefined)],
  );
}

/** The text of docs/operations.md. */
export function operationsPage(): Promise<string> {
  const groups = OPERATION_GROUPS.map((group) => ({
    group,
    members: OPERATIONS.filter((operation) => operation.group === group),
  }));
  const contents = groups.map(({ group, members }) => [
    group,
    members.map(({ name }) => `[${name}](#${name})`).join(', '),
  ]);
  const blocks = [
    NOTICE,
    intro
      .replace('HEADROOM_TABLE', headroomTable())
      .replace('## ', `${table(['Group', 'Operations'], ...contents)}\n\n## `),
    ...groups.flatMap(({ group, members }) => [`## ${group}`, ...members.flatMap(section)]),
    '## Mask parts',
    'These make up an operation’s [`where`](masks.md#in-recipes).',
    ...WRITTEN_PARTS.flatMap(partSection),
  ];
  return format(blocks.join('\n\n'), { parser: 'markdown' });
}
