import type { OutputOptions } from './options';

/** What is written about a picture. Each is a list, and one that is absent stays as it was. */
export type Credits = Readonly<
  Partial<Record<'creator' | 'copyright' | 'caption' | 'keywords', readonly string[]>>
>;

function tidied(texts: readonly string[]): string[] {
  const lines = texts.map((text) => text.replace(/[^\P{Cc}\n]/gu, ' ').trim());
  return [...new Set(lines)].filter(Boolean);
}

export function creditsOf(options: OutputOptions): Credits {
  const { creator = '', copyright = '', caption = '', keywords = [] } = options;
  const lists = {
    creator: tidied(creator.split(';')),
    copyright: tidied([copyright]),
    caption: tidied([caption]),
    keywords: tidied(keywords.flatMap((words) => words.split(/[,;\n]/))),
  };
  return Object.fromEntries(Object.entries(lists).filter(([, { length }]) => length > 0));
}

/** Whether the options ask for metadata that the source does not give. */
export function addsMetadata(options: OutputOptions): boolean {
  return options.dpi !== undefined || Object.keys(creditsOf(options)).length > 0;
}
