<script lang="ts">
  import Bold from '@lucide/svelte/icons/bold';
  import Italic from '@lucide/svelte/icons/italic';
  import AlignCenter from '@lucide/svelte/icons/text-align-center';
  import AlignRight from '@lucide/svelte/icons/text-align-end';
  import Justify from '@lucide/svelte/icons/text-align-justify';
  import AlignLeft from '@lucide/svelte/icons/text-align-start';
  import Underline from '@lucide/svelte/icons/underline';
  import { MAX_OUTLINE } from '@shared/imaging/lettering/lettering';
  import { ALIGNMENTS, MAX_TEXT_SIZE, weightOf, withWeight } from '@shared/imaging/lettering/style';
  import type { OpenDocument } from '../../../editor/open-document.svelte';
  import { resources } from '../../../platform/images';
  import IconButton from '../../../ui/IconButton.svelte';
  import Select from '../../../ui/Select.svelte';
  import { toasts } from '../../../ui/toasts.svelte';
  import ColorOption from '../options/ColorOption.svelte';
  import NumberOption from '../options/NumberOption.svelte';
  import Option from '../options/Option.svelte';
  import FontList from './FontList.svelte';
  import MoreTextOptions from './MoreTextOptions.svelte';
  import { textStyle } from './text-style.svelte';
  import { typist } from './typing.svelte';

  const TOGGLES = [
    { name: 'bold', icon: Bold, label: 'Bold' },
    { name: 'italic', icon: Italic, label: 'Italic' },
    { name: 'underline', icon: Underline, label: 'Underline' },
  ] as const;
  const ALIGN_BUTTONS = {
    left: { icon: AlignLeft, label: 'Align Left' },
    center: { icon: AlignCenter, label: 'Centre' },
    right: { icon: AlignRight, label: 'Align Right' },
    justify: { icon: Justify, label: 'Justify' },
  };
  /** For 100, 200 and so on. */
  const WEIGHTS = [
    'Thin',
    'Extra Light',
    'Light',
    'Regular',
    'Medium',
    'Semibold',
    'Bold',
    'Extra Bold',
    'Black',
  ];
  const SAMPLE_LENGTH = 24;

  let { open }: { open: OpenDocument } = $props();

  const style = $derived(textStyle.shown(open));
  const settings = $derived(textStyle.settings(open));
  const layer = $derived(textStyle.target(open));
  const font = $derived(style.font);

  let ownWeights = $state.raw<readonly number[]>([]);
  $effect(
    () =>
      void resources.fonts
        .family(font)
        .then((found) => (ownWeights = found.weights), toasts.report),
  );
  const weights = $derived(
    [...new Set([...ownWeights, weightOf(style)])]
      .sort((a, b) => a - b)
      .map((weight) => ({
        value: String(weight),
        label: WEIGHTS[weight / 100 - 1] ?? String(weight),
      })),
  );

  /** A click on a button leaves the focus where it is, so that typing can go on. */
  function keepFocus(event: MouseEvent): void {
    event.preventDefault();
  }
</script>

<Option width={124}>
  <FontList
    value={font}
    sample={layer?.text.trim().slice(0, SAMPLE_LENGTH) || 'Sample'}
    onchange={(font) => textStyle.set(open, { font })}
  />
</Option>
<Option width={88}>
  <Select
    label="Font weight"
    value={String(weightOf(style))}
    options={weights}
    onchange={(weight) => {
      textStyle.set(open, withWeight(Number(weight)));
      setTimeout(() => typist.current?.focus());
    }}
  />
</Option>
<NumberOption
  width={64}
  label="Font size"
  unit="px"
  min={1}
  max={MAX_TEXT_SIZE}
  value={style.size}
  onchange={(size) => textStyle.set(open, { size })}
/>
<Option width={206}>
  {#each TOGGLES as { name, icon, label } (name)}
    <IconButton
      {icon}
      {label}
      pressed={textStyle.isOn(open, name)}
      onmousedown={keepFocus}
      onclick={() => textStyle.toggle(open, name)}
    />
  {/each}
  {#each ALIGNMENTS as align (align)}
    <IconButton
      {...ALIGN_BUTTONS[align]}
      pressed={align === style.align}
      disabled={align === 'justify' && layer !== undefined && !layer.box}
      onmousedown={keepFocus}
      onclick={() => textStyle.set(open, { align })}
    />
  {/each}
  <MoreTextOptions {open} />
</Option>
<ColorOption label="Text colour" value={style.color} {...textStyle.colorGesture(open, 'color')} />
<NumberOption
  caption="Outline"
  width={56}
  label="Outline width"
  unit="px"
  min={0}
  max={MAX_OUTLINE}
  value={settings.outline}
  onchange={(outline) => textStyle.setForLayer(open, { outline })}
/>
{#if settings.outline > 0}
  <ColorOption
    label="Outline colour"
    value={settings.outlineColor}
    {...textStyle.colorGesture(open, 'outlineColor')}
  />
{/if}
