import { capitalised } from '@shared/base/strings/capitalised';
import { defaultOf, type Parameter, type Values } from '@shared/operations/declaring/parameters';

type Named = readonly [name: string, parameter: Parameter];

export interface Section {
  /** Empty for the parameters that have none. */
  readonly title: string;
  readonly parameters: readonly Named[];
  readonly changed: boolean;
}

/** In the order in which they are first declared. `values` has the defaults filled in. */
export function sectionsOf(parameters: readonly Named[], values: Values): Section[] {
  const titles = new Set(parameters.map(([, { section = '' }]) => section));
  return [...titles].map((title) => {
    const own = parameters.filter(([, { section = '' }]) => section === title);
    const changed = own.some(([name, parameter]) => values[name] !== defaultOf(parameter));
    return { title, parameters: own, changed };
  });
}

/** Under the heading "Red", "Red hue" is "Hue". */
export function labelInSection({ label, section }: Parameter): string {
  return section && label.startsWith(`${section} `)
    ? capitalised(label.slice(section.length + 1))
    : label;
}
