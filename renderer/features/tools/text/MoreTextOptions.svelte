<script lang="ts">
  import { capitalised } from '@shared/base/strings/capitalised';
  import Sliders from '@lucide/svelte/icons/sliders-horizontal';
  import { withWrapping } from '@shared/editing/text-boxes';
  import { VERTICAL_ALIGNMENTS, type TextBox } from '@shared/imaging/lettering/lettering';
  import { LETTER_SPACING, MAX_LINE_SPACING, MAX_RISE } from '@shared/imaging/lettering/style';
  import { MAX_SIDE } from '@shared/pixels/pixels';
  import { Popover } from 'bits-ui';
  import type { OpenDocument } from '../../../editor/open-document.svelte';
  import { resources } from '../../../platform/images';
  import Checkbox from '../../../ui/Checkbox.svelte';
  import Field from '../../../ui/Field.svelte';
  import IconButton from '../../../ui/IconButton.svelte';
  import NumberField from '../../../ui/NumberField.svelte';
  import Select from '../../../ui/Select.svelte';
  import { toasts } from '../../../ui/toasts.svelte';
  import { textStyle } from './text-style.svelte';
  import { resumeTyping } from './typing.svelte';

  const TITLE = 'Spacing and Box';
  const VERTICALS = VERTICAL_ALIGNMENTS.map((value) => ({
    value,
    label: capitalised(value),
  }));

  let { open }: { open: OpenDocument } = $props();

  const style = $derived(textStyle.shown(open));
  const layer = $derived(textStyle.target(open));

  function setBox(changes: Partial<TextBox>): void {
    textStyle.change(open, 'Change Text Box', (text) => ({
      ...text,
      box: text.box && { ...text.box, ...changes },
    }));
  }

  function setWrapping(wraps: boolean): void {
    if (!layer) return;
    resources.fonts
      .layout(layer)
      .then(
        (layout) =>
          textStyle.change(open, 'Change Text Box', (text) => withWrapping(text, layout, wraps)),
        toasts.report,
      );
  }

  /** A field that is emptied, or told "auto", goes back to being automatic. */
  const orAutomatic =
    (reset: () => void) =>
    (text: string): boolean => {
      const isAutomatic = /^\s*(auto)?\s*$/i.test(text);
      if (isAutomatic) reset();
      return isAutomatic;
    };
</script>

<Popover.Root>
  <Popover.Trigger>
    {#snippet child({ props })}<IconButton {...props} icon={Sliders} label={TITLE} />{/snippet}
  </Popover.Trigger>
  <Popover.Portal>
    <Popover.Content
      role="dialog"
      aria-label={TITLE}
      class="popover"
      sideOffset={4}
      collisionPadding={8}
      onCloseAutoFocus={resumeTyping}
    >
      <div class="more">
        <Field
          label="Line spacing"
          description="From one line to the next, in percent of the size."
        >
          <NumberField
            label="Line spacing"
            unit="%"
            placeholder="Auto"
            min={0}
            max={MAX_LINE_SPACING * 100}
            step={5}
            value={style.lineSpacing ? style.lineSpacing * 100 : undefined}
            ontext={orAutomatic(() => textStyle.set(open, { lineSpacing: 0 }))}
            onchange={(percent) =>
              textStyle.set(open, {
                lineSpacing: (!style.lineSpacing && percent <= 5 ? 120 : percent) / 100,
              })}
          />
        </Field>
        <Field
          label="Letter spacing"
          description="Added after each letter, in percent of the size."
        >
          <NumberField
            label="Letter spacing"
            unit="%"
            min={LETTER_SPACING.min * 100}
            max={LETTER_SPACING.max * 100}
            value={style.letterSpacing * 100}
            onchange={(percent) => textStyle.set(open, { letterSpacing: percent / 100 })}
          />
        </Field>
        <Field
          label="Baseline shift"
          description="How far the letters are raised, in percent of the size."
        >
          <NumberField
            label="Baseline shift"
            unit="%"
            min={-MAX_RISE * 100}
            max={MAX_RISE * 100}
            value={style.rise * 100}
            onchange={(percent) => textStyle.set(open, { rise: percent / 100 })}
          />
        </Field>
        <Checkbox
          label="All capitals"
          checked={textStyle.isOn(open, 'capitals')}
          onchange={() => textStyle.toggle(open, 'capitals')}
        />
        <Checkbox
          label="Strikethrough"
          checked={textStyle.isOn(open, 'strikethrough')}
          onchange={() => textStyle.toggle(open, 'strikethrough')}
        />
        <Checkbox
          label="Fractional widths"
          checked={textStyle.settings(open).fractionalWidths === true}
          onchange={(fractionalWidths) => textStyle.setForLayer(open, { fractionalWidths })}
        />
        <Checkbox
          label="Wrap in a box"
          disabled={!layer?.text && !layer?.box}
          checked={layer?.box !== undefined}
          onchange={setWrapping}
        />
        {#if layer?.box}
          {const box = $derived(layer.box)}
          <Field label="Box size">
            <NumberField
              label="Box width"
              unit="px"
              min={1}
              max={MAX_SIDE}
              value={box.width}
              onchange={(width) => setBox({ width })}
            />
            <NumberField
              label="Box height"
              unit="px"
              placeholder="Auto"
              min={1}
              max={MAX_SIDE}
              value={box.height}
              ontext={orAutomatic(() => setBox({ height: undefined }))}
              onchange={(height) => setBox({ height })}
            />
          </Field>
          <Field label="Vertical">
            <Select
              label="Vertical"
              value={box.vertical ?? 'top'}
              options={VERTICALS}
              disabled={!box.height}
              onchange={(vertical) => setBox({ vertical })}
            />
          </Field>
          <Checkbox
            label="Shrink to fit"
            checked={box.shrink === true}
            onchange={(shrink) => setBox({ shrink })}
          />
        {/if}
      </div>
    </Popover.Content>
  </Popover.Portal>
</Popover.Root>

<style>
  .more {
    --label-width: 92px;
    --number-width: 72px;
    display: grid;
    width: 268px;
    padding: var(--space-2) var(--space-3);
  }
</style>
