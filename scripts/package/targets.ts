/** The app holds this machine's Node, sharp and Dawn, so each system packages only for itself. */
const TARGETS: Partial<Record<NodeJS.Platform, { usual: string[]; others: string[] }>> = {
  linux: { usual: ['deb', 'tar.gz'], others: ['AppImage', 'dir'] },
  darwin: { usual: ['dmg'], others: ['dir'] },
  win32: { usual: ['nsis'], others: ['dir'] },
};

export function chooseTargets(requested: string[]): string[] {
  const { usual = ['dir'], others = [] } = TARGETS[process.platform] ?? {};
  const known = [...usual, ...others];
  const unknown = requested.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new Error(`There is no target "${unknown}" here. The targets are ${known.join(', ')}.`);
  }
  return requested.length > 0 ? requested : usual;
}
