<script lang="ts">
  import { parseCssColor } from '@shared/pixels/color/css-color';
  import ColorField from '../../../ui/ColorField.svelte';
  import { toasts } from '../../../ui/toasts.svelte';
  import type { Gesture } from '../../../ui/types';
  import Option from './Option.svelte';

  interface Props extends Gesture<string> {
    label: string;
    caption?: string;
    value: string;
  }

  let { label, caption = '', value, onchange, onpreview, oncancel }: Props = $props();

  function check(typed: string): void {
    const color = /^\s*(none)?\s*$/i.test(typed) ? 'transparent' : typed.trim();
    if (parseCssColor(color)) onchange(color);
    else
      toasts.inform(
        `“${typed}” is not a colour. Type a name such as red, or a code such as #e5322d.`,
      );
  }
</script>

<Option label={caption} width={98}>
  <ColorField
    {label}
    value={value === 'transparent' ? '' : value}
    onchange={check}
    {onpreview}
    {oncancel}
  />
</Option>
