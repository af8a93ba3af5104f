import { Hasher } from '../../base/hash';
import { onlyLettering, type Lettering } from './lettering';

/** Equal for equal lettering, in whatever order a file has put its fields. */
export function fingerprintOf(lettering: Lettering): string {
  const sorted = (_name: string, value: unknown): unknown =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  // Projects hold it, so a setting that is added later, and is off, must not change it.
  const used = Object.entries(onlyLettering(lettering)).filter(([, value]) => value);
  return new Hasher().text(JSON.stringify(Object.fromEntries(used), sorted)).digest();
}
