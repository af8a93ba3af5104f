import EffectsPanel from '../../features/effects/EffectsPanel.svelte';
import InfoPanel from '../../features/files/info/InfoPanel.svelte';
import HistoryPanel from './HistoryPanel.svelte';
import LayersPanel from '../../features/layers/LayersPanel.svelte';
import PresetsPanel from '../../features/looks/PresetsPanel.svelte';
import OperationsPanel from './OperationsPanel.svelte';
import type { Panel } from '../../editor/panel';

/** In the order of their tabs. */
export const PANELS: readonly Panel[] = [
  { id: 'layers', title: 'Layers', dock: 'upper', component: LayersPanel, givesUpRoom: true },
  { id: 'history', title: 'History', dock: 'upper', component: HistoryPanel },
  { id: 'info', title: 'Info', dock: 'upper', component: InfoPanel },
  { id: 'operations', title: 'Operations', dock: 'lower', component: OperationsPanel },
  { id: 'effects', title: 'Effects', dock: 'lower', component: EffectsPanel },
  { id: 'presets', title: 'Presets', dock: 'lower', component: PresetsPanel },
];
