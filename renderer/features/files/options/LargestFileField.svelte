<script lang="ts">
  import { parseBytes } from '@shared/base/strings/quantities';
  import Field from '../../../ui/Field.svelte';
  import NumberField from '../../../ui/NumberField.svelte';

  interface Props {
    bytes: number | undefined;
    onchange(bytes: number | undefined): void;
  }

  let { bytes, onchange }: Props = $props();

  /** Empty text is no limit, and text such as "1.5 MB" brings its own unit. */
  function takeLimit(text: string): boolean {
    const typed = /[a-z]/i.test(text) ? parseBytes(text.replace(',', '.')) : undefined;
    if (typed === undefined && text.trim() !== '') return false;
    onchange(typed);
    return true;
  }
</script>

<Field label="Largest file" description="The quality is lowered until the file is no larger.">
  <NumberField
    label="Largest file"
    value={bytes && bytes / 1000}
    min={0.1}
    max={1e6}
    step={10}
    unit="kB"
    placeholder="No limit"
    ontext={takeLimit}
    onchange={(kilobytes) => onchange(Math.round(kilobytes * 1000))}
  />
</Field>
