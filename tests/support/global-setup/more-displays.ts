import { startDisplay } from '../display';

/** One for each worker but the first, which has the one in DISPLAY. */
export default async function setup(project) {
  const displays = [];
  while (displays.length < project.globalConfig.maxWorkers - 1) displays.push(await startDisplay());
  project.provide(
    'moreDisplays',
    displays.map(({ name }) => name),
  );
  return () => displays.forEach(({ stop }) => stop());
}
