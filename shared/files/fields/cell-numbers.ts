import type { Cell } from './values';

export type DecimalMark = NonNullable<Cell['decimal']>;

const FORMS: Readonly<Record<DecimalMark, RegExp>> = {
  '.': /^[-+]?(?=.*\d)(?:\d*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?(?:e[-+]?\d+)?$/i,
  ',': /^[-+]?(?=.*\d)(?:\d*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?(?:e[-+]?\d+)?$/i,
};
const MARKS = ['.', ','] as const;

/** What the text means with each decimal mark that makes a number of it. A unit is left out. */
export function readingsOf(text: string): { mark: DecimalMark; value: number }[] {
  const bare = text
    .normalize('NFKC')
    .replace(/\s*(?:%|°|px)$/i, '')
    // Accountants put a negative number in brackets, or its sign last.
    .replace(/^[−–](.+)$|^\((.+)\)$|^(.+)-$/, '-$1$2$3')
    .replace(/(?<=\d)[\s'’](?=\d{3}(?!\d))/g, '');
  return MARKS.filter((mark) => FORMS[mark].test(bare)).map((mark) => ({
    mark,
    value: Number(bare.replaceAll(mark === '.' ? ',' : '.', '').replace(',', '.')),
  }));
}

/** The mark that a column's cells agree on, going by those that can be read in only one way. */
export function decimalMarkOf(texts: readonly string[]): DecimalMark | undefined {
  const sure = texts.map(readingsOf).flatMap((all) => (all.length === 1 ? all : []));
  const [only, other] = new Set(sure.map(({ mark }) => mark));
  return other ? undefined : only;
}
