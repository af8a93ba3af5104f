import { mount } from 'svelte';
import { reportUncaughtErrors } from '../../ui/uncaught-errors';
import '../../ui/theme';
import { Preferences } from './preferences.svelte';
import PreferencesWindow from './PreferencesWindow.svelte';

reportUncaughtErrors();
mount(PreferencesWindow, {
  target: document.body,
  props: { preferences: await Preferences.load() },
});
