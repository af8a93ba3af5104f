export type Shell = 'posix' | 'powershell';

/** One argument, such that the shell expands nothing in it. */
export function quote(word: string, shell: Shell): string {
  if (/^(--[a-z-]*|-[a-z]|[\w/][\w./-]*)$/.test(word)) return word;
  if (shell === 'posix') return `'${word.replaceAll("'", String.raw`'\''`)}'`;
  // PowerShell takes curly quotes for quotes too.
  return `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`;
}
