import {
  addDescription,
  addProperty,
  emptyXmp,
  isElement,
  packetOf,
  parseXmp,
  propertiesIn,
  propertyNamed,
  valueOf,
  type ArrayKind,
} from '../common/metadata/xmp-tree';

/** What a PDF says of itself: by its key there, its name in XMP. */
const FACTS = {
  Title: { name: 'title', array: 'Alt', adds: false },
  Subject: { name: 'description', array: 'Alt', adds: false },
  Author: { name: 'creator', array: 'Seq', adds: true },
  Copyright: { name: 'rights', array: 'Alt', adds: true },
  Keywords: { name: 'subject', array: 'Bag', adds: true },
} as const satisfies Record<string, { name: string; array: ArrayKind; adds: boolean }>;

export type FactKey = keyof typeof FACTS;
export type Facts = ReadonlyMap<FactKey, readonly string[]>;

export const FACT_KEYS = Object.keys(FACTS) as FactKey[];

function collected(valuesOf: (key: FactKey) => readonly string[]): Facts {
  const all = FACT_KEYS.map((key) => [key, [...new Set(valuesOf(key))].filter(Boolean)] as const);
  return new Map(all.filter(([, values]) => values.length > 0));
}

export function factsInXmp(packet: string | undefined): Facts {
  const root = packet === undefined ? undefined : parseXmp(packet);
  return collected((key) => {
    const { name, array } = FACTS[key];
    const property = root && propertyNamed(root, { prefix: 'dc', name });
    if (!property) return [];
    const items = isElement(property) ? propertiesIn(property) : [];
    // The alternatives are translations of the first.
    return (items.length > 0 ? items : [property])
      .slice(0, array === 'Alt' ? 1 : Infinity)
      .map(valueOf);
  });
}

/** From the text that a PDF has under each key. */
export function factsInText(textOf: (key: FactKey) => string): Facts {
  return collected((key) =>
    (FACTS[key].array === 'Bag' ? textOf(key).split(/[,;]/) : [textOf(key)]).map((value) =>
      value.trim(),
    ),
  );
}

/** Credits and keywords add up. A title or a caption is the document's only if every part has it. */
export function factsOfWhole(parts: readonly Facts[]): Facts {
  return collected((key) => {
    const values = parts.flatMap((facts) => facts.get(key) ?? ['']);
    return FACTS[key].adds || new Set(values).size === 1 ? values : [];
  });
}

export function xmpOfFacts(facts: Facts): string | undefined {
  if (facts.size === 0) return undefined;
  const root = emptyXmp();
  const description = addDescription(root);
  for (const [key, values] of facts)
    addProperty(description, { prefix: 'dc', ...FACTS[key] }, values);
  return packetOf(root);
}
