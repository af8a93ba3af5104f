import { isOperationStep } from '@shared/document/step';
import { lookOfPreset } from '@shared/editing/looks';
import { errorOf } from '@shared/protocol/envelope';
import type { Preset } from '@shared/protocol/presets';
import type { Workspace } from '../../editor/workspace.svelte';
import { host } from '../../platform/bridge';
import { toasts } from '../../ui/toasts.svelte';
import { heldAssets } from '../folder/loader';
import { chooseLook, giveLook } from './looks.svelte';

/** The user's presets, and then Lozenge's. */
class Presets {
  all = $state.raw<readonly Preset[]>([]);
  /** About the files in the user's folder that are no recipes. */
  problems = $state.raw<readonly Error[]>([]);

  async refresh(): Promise<void> {
    const { presets, problems } = await host.request('presets.list', undefined);
    for (const asset of presets.flatMap(({ assets }) => Object.keys(assets))) heldAssets.add(asset);
    [this.all, this.problems] = [presets, problems.map(errorOf)];
  }

  async give(workspace: Workspace, preset: Preset): Promise<void> {
    if (!preset.trusted) {
      if (!(await host.request('presets.allow', preset.grant))) return;
      await this.refresh();
    }
    const look = lookOfPreset(preset.operations, preset.assets);
    await giveLook(workspace, `Preset “${preset.name}”`, look);
  }

  async saveFrom(workspace: Workspace): Promise<void> {
    const chosen = await chooseLook(workspace, 'preset');
    if (!chosen) return;
    const { name, look } = chosen;
    const operations = look.steps.filter(isOperationStep).map(({ op, values }) => ({ op, values }));
    if (!(await host.request('presets.save', { name, operations, assets: look.assets }))) return;
    toasts.inform(`Saved the preset “${name}”.`);
    await this.refresh();
  }

  async remove({ grant, name }: Preset): Promise<void> {
    await host.request('presets.remove', grant);
    toasts.inform(`The preset “${name}” is in the trash.`);
    await this.refresh();
  }
}

export const presets = new Presets();
