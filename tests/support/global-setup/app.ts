import { hasDisplay } from '../../../main/system/runtime/launch';
import { buildTargets } from '../../../scripts/build/build-targets';
import { ensureRuntime } from '../../../scripts/setup/electron-runtime';
import { ensureWindowPackages } from '../../../scripts/setup/system-packages';
import { ensureDisplay } from '../display';

export default async function setup() {
  await ensureRuntime();
  ensureWindowPackages({ xvfb: !hasDisplay() });
  await buildTargets();
  return ensureDisplay();
}
