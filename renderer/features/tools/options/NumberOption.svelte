<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import NumberField from '../../../ui/NumberField.svelte';
  import Option from './Option.svelte';

  /** `caption` is shown beside the field, and `label` names it to screen readers. */
  type Props = ComponentProps<typeof NumberField> & { caption?: string; width: number };

  let { caption, width, ...field }: Props = $props();
</script>

<Option label={caption} {width}><NumberField {...field} /></Option>
