/** With its dot, or empty. Both kinds of slash end a folder's name. */
export function extensionOf(path: string): string {
  return /\.[^./\\]+$/.exec(path)?.[0] ?? '';
}
