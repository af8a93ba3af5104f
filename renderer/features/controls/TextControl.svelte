<script lang="ts">
  import type { TextParameter } from '@shared/operations/declaring/parameters';
  import TextField from '../../ui/TextField.svelte';
  import type { ControlProps } from './control';

  let { parameter, value, onchange, onpreview }: ControlProps<TextParameter> = $props();

  const text = $derived(typeof value === 'string' ? value : '');
</script>

{#if parameter.multiline}
  <textarea
    class="field"
    aria-label={parameter.label}
    value={text}
    oninput={({ currentTarget }) => onpreview?.(currentTarget.value)}
    onblur={({ currentTarget }) => onchange(currentTarget.value)}></textarea>
{:else}
  <TextField
    label={parameter.label}
    value={text}
    placeholder="None"
    onchange={(typed) => onchange(typed || undefined)}
  />
{/if}

<style>
  textarea {
    width: 100%;
    height: auto;
    min-height: 3lh;
    padding-block: var(--space-1);
    resize: none;
    field-sizing: content;
  }
</style>
