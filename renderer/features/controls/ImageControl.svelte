<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import type { ImageParameter } from '@shared/operations/declaring/parameters';
  import IconButton from '../../ui/IconButton.svelte';
  import Select from '../../ui/Select.svelte';
  import { toasts } from '../../ui/toasts.svelte';
  import type { ControlProps } from './control';

  let { parameter, value, context, onchange }: ControlProps<ImageParameter> = $props();

  const reference = $derived(typeof value === 'string' ? value : '');
  const options = $derived.by(() => {
    const offered = context.images ?? [];
    const listed = reference === '' || offered.some((option) => option.value === reference);
    return [
      ...(parameter.optional ? [{ value: '', label: 'None' }] : []),
      ...(listed ? [] : [{ value: reference, label: context.nameOf(reference) }]),
      ...offered,
    ];
  });

  async function chooseFile(): Promise<void> {
    const chosen = await context.chooseFile(parameter);
    if (chosen !== undefined) onchange(chosen);
  }
</script>

<Select
  label={parameter.label}
  value={reference}
  {options}
  onchange={(chosen) => onchange(chosen || undefined)}
/>
<IconButton
  icon={FolderOpen}
  label="Choose a file…"
  onclick={() => chooseFile().catch(toasts.report)}
/>
