import { UTCDateMini } from '@date-fns/utc/date/mini';
import { format } from 'date-fns/format';
import { UsageError } from '../../base/errors';

/** Time zones and timestamps are absent, since a camera's clock knows neither. */
const LETTERS = 'yMLdEQwHhmsa';
const MISTAKES: Readonly<Record<string, string>> = { Y: 'year is yyyy', D: 'day is dd' };

/** Throws a `UsageError` for a pattern that would not give what its writer meant. */
export function checkDatePattern(pattern: string, field: string): void {
  const letters = pattern.replace(/'[^']*'/g, '').replace(/(?<=d)o/g, '');
  const refuse = (problem: string): never => {
    throw new UsageError(`${field} is not a date pattern: ${problem}.`);
  };
  if (letters.includes("'")) refuse('a closing quote is missing');
  const stray = letters.match(/[a-z]/gi)?.find((letter) => !LETTERS.includes(letter));
  if (stray) {
    const right = MISTAKES[stray];
    refuse(
      right ? `the ${right}` : `to write the letter ${stray}, put it in quotes, as '${stray}'`,
    );
  }
  if (letters.includes('m') && /[yd]/.test(letters) && !/[HhM]/.test(letters))
    refuse('mm is the minute, and the month is MM');
}

/** The same on every machine, whatever its time zone and language. */
export function formatTaken(taken: string, pattern: string): string | undefined {
  const moment = new UTCDateMini(`${taken}Z`);
  return Number.isNaN(moment.getTime()) ? undefined : format(moment, pattern);
}
