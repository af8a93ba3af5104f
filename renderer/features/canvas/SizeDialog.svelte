<script lang="ts">
  import { area, clamp, type Size } from '@shared/base/geometry/rect';
  import { MAX_PIXELS, MAX_SIDE } from '@shared/pixels/pixels';
  import type { Snippet } from 'svelte';
  import Button from '../../ui/Button.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import Field from '../../ui/Field.svelte';
  import Notice from '../../ui/Notice.svelte';
  import NumberField from '../../ui/NumberField.svelte';

  /** Asks for a width and a height, and whatever its children do. */
  interface Props {
    title: string;
    action: string;
    size: Size;
    /** What a typed percentage is of. */
    original?: Size;
    /** Keeps the sides in the proportions of `original`. */
    linked?: boolean;
    onaccept(): void;
    oncancel(): void;
    children: Snippet;
  }

  const SIDES = [
    { side: 'width', other: 'height', label: 'Width' },
    { side: 'height', other: 'width', label: 'Height' },
  ] as const;

  let {
    title,
    action,
    size = $bindable(),
    original,
    linked,
    onaccept,
    oncancel,
    children,
  }: Props = $props();

  const tooLarge = $derived(area(size) > MAX_PIXELS);

  function set({ side, other }: (typeof SIDES)[number], length: number): void {
    const whole = (value: number): number => clamp(Math.round(value), 1, MAX_SIDE);
    const across = linked && original ? (length * original[other]) / original[side] : size[other];
    size = { ...size, [side]: whole(length), [other]: whole(across) };
  }

  function setPercentage(entry: (typeof SIDES)[number], text: string): boolean {
    const percent = /^\s*[\d.]+\s*%\s*$/.test(text) ? parseFloat(text) : NaN;
    if (!original || Number.isNaN(percent)) return false;
    set(entry, (original[entry.side] * percent) / 100);
    return true;
  }
</script>

<Dialog {title} width={340} onclose={oncancel} onaccept={() => tooLarge || onaccept()}>
  <div>
    {#if original}
      <p class="muted">
        It is {original.width} × {original.height} px now. Type pixels or a percentage.
      </p>
    {/if}
    {#each SIDES as entry (entry.side)}
      <Field label={entry.label}>
        <NumberField
          label={entry.label}
          value={size[entry.side]}
          unit="px"
          onchange={(length) => set(entry, length)}
          ontext={(text) => setPercentage(entry, text)}
        />
      </Field>
    {/each}
    {@render children()}
    {#if tooLarge}<Notice kind="error">
        The limit is {MAX_PIXELS / 1e6} megapixels. Choose a smaller size.
      </Notice>{/if}
  </div>
  {#snippet actions()}
    <Button onclick={oncancel}>Cancel</Button>
    <Button variant="primary" disabled={tooLarge} onclick={onaccept}>{action}</Button>
  {/snippet}
</Dialog>

<style>
  div {
    --number-width: 96px;
    display: flex;
    flex-direction: column;
    gap: var(--space-2);
  }
</style>
