import { mount } from 'svelte';
import { reportUncaughtErrors } from '../../ui/uncaught-errors';
import '../../ui/theme';
import { toasts } from '../../ui/toasts.svelte';
import { Batch } from './batch.svelte';
import BatchWindow from './BatchWindow.svelte';

reportUncaughtErrors();
const batch = new Batch();
await batch.connect().catch(toasts.report);
mount(BatchWindow, { target: document.body, props: { batch } });
