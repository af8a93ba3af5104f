<script lang="ts">
  import Bold from '@lucide/svelte/icons/bold';
  import Italic from '@lucide/svelte/icons/italic';
  import AlignCenter from '@lucide/svelte/icons/text-align-center';
  import AlignRight from '@lucide/svelte/icons/text-align-end';
  import AlignLeft from '@lucide/svelte/icons/text-align-start';
  import { ALIGNMENTS, GENERIC_FONTS, isMissingFont } from '@shared/imaging/lettering/lettering';
  import { MAX_OUTLINE, MAX_TEXT_SIZE } from '@shared/imaging/lettering/lettering';
  import type { OpenDocument } from '../../../editor/open-document.svelte';
  import { resources } from '../../../platform/images';
  import IconButton from '../../../ui/IconButton.svelte';
  import NumberField from '../../../ui/NumberField.svelte';
  import Select from '../../../ui/Select.svelte';
  import { toasts } from '../../../ui/toasts.svelte';
  import ColorOption from '../options/ColorOption.svelte';
  import Option from '../options/Option.svelte';
  import { textStyle } from './typing.svelte';

  const ALIGN_BUTTONS = {
    left: { icon: AlignLeft, label: 'Align Left' },
    center: { icon: AlignCenter, label: 'Centre' },
    right: { icon: AlignRight, label: 'Align Right' },
  };

  let { open }: { open: OpenDocument } = $props();

  let families = $state.raw<readonly string[]>([]);
  resources.fonts.families().then((found) => (families = found), toasts.report);

  const style = $derived(textStyle.shown(open));
  const font = $derived(style.font);
  const fonts = $derived(
    [...new Set([...GENERIC_FONTS, ...families, font])].map((value) => ({
      value,
      label: value === font && isMissingFont(font, families) ? `Missing: ${value}` : value,
    })),
  );

  /** A click on a button leaves the focus where it is, so that typing can go on. */
  function keepFocus(event: MouseEvent): void {
    event.preventDefault();
  }
</script>

<Option width={124}>
  <Select
    label="Font"
    value={font}
    options={fonts}
    onchange={(font) => textStyle.set(open, { font })}
  />
</Option>
<Option width={64}>
  <NumberField
    label="Font size"
    unit="px"
    min={1}
    max={MAX_TEXT_SIZE}
    value={style.size}
    onchange={(size) => textStyle.set(open, { size })}
  />
</Option>
<Option width={128}>
  <IconButton
    icon={Bold}
    label="Bold"
    pressed={style.bold}
    onmousedown={keepFocus}
    onclick={() => textStyle.set(open, { bold: !style.bold })}
  />
  <IconButton
    icon={Italic}
    label="Italic"
    pressed={style.italic}
    onmousedown={keepFocus}
    onclick={() => textStyle.set(open, { italic: !style.italic })}
  />
  {#each ALIGNMENTS as align (align)}
    <IconButton
      {...ALIGN_BUTTONS[align]}
      pressed={align === style.align}
      onmousedown={keepFocus}
      onclick={() => textStyle.set(open, { align })}
    />
  {/each}
</Option>
<ColorOption label="Text colour" value={style.color} {...textStyle.gesture(open, 'color')} />
<Option label="Outline" width={56}>
  <NumberField
    label="Outline width"
    unit="px"
    min={0}
    max={MAX_OUTLINE}
    value={style.outline}
    onchange={(outline) => textStyle.set(open, { outline })}
  />
</Option>
{#if style.outline > 0}
  <ColorOption
    label="Outline colour"
    value={style.outlineColor}
    {...textStyle.gesture(open, 'outlineColor')}
  />
{/if}
