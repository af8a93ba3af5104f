<script lang="ts">
  import Braces from '@lucide/svelte/icons/braces';
  import IconButton from '../../ui/IconButton.svelte';

  interface Props {
    name: string;
    label: string;
    /** Whether the parameter has a field for its value now. */
    on: boolean;
    onchange(value: string | undefined): void;
  }

  let { name, label, on, onchange }: Props = $props();
</script>

<IconButton
  icon={Braces}
  label="Take {label} from the spreadsheet"
  pressed={on}
  onclick={() => onchange(on ? undefined : `{data.${name}}`)}
/>
