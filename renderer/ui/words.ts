import { capitalised } from '@shared/base/strings/capitalised';

/** A name from the command line as a label: "top-left" becomes "Top left". */
export function labelOf(name: string): string {
  const words = name.replaceAll('-', ' ').replace('center', 'centre').replace('color', 'colour');
  if (name === 'rgb') return 'RGB';
  return capitalised(name === 'gray' ? 'grey' : words);
}
