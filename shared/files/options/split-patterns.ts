/** Patterns as they are typed in one field. A comma in braces belongs to its pattern. */
export function splitPatterns(text: string): string[] {
  return text
    .split(/[,;](?![^{]*\})/)
    .map((pattern) => pattern.trim())
    .filter(Boolean);
}
