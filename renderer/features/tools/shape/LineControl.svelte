<script lang="ts">
  import { MAX_DASH_LENGTH, type Line } from '@shared/imaging/shapes/paintwork';
  import Field from '../../../ui/Field.svelte';
  import NumberField from '../../../ui/NumberField.svelte';
  import Segmented from '../../../ui/Segmented.svelte';
  import type { Option } from '../../../ui/types';

  const PATTERNS = {
    solid: { dashes: [], dashOffset: 0 },
    dashed: { dashes: [4, 2], cap: 'butt' },
    dotted: { dashes: [0, 2], cap: 'round' },
  } as const;
  const KINDS: Option<keyof typeof PATTERNS>[] = [
    { value: 'solid', label: 'Solid' },
    { value: 'dashed', label: 'Dashed' },
    { value: 'dotted', label: 'Dotted' },
  ];
  const POSITIONS: Option<Line['position']>[] = [
    { value: 'inside', label: 'Inside' },
    { value: 'center', label: 'Centre' },
    { value: 'outside', label: 'Outside' },
  ];
  const CAPS: Option<Line['cap']>[] = [
    { value: 'butt', label: 'Flat' },
    { value: 'round', label: 'Round' },
    { value: 'square', label: 'Square' },
  ];
  const JOINS: Option<Line['join']>[] = [
    { value: 'miter', label: 'Sharp' },
    { value: 'round', label: 'Round' },
    { value: 'bevel', label: 'Bevel' },
  ];

  interface Props {
    value: Line;
    /** Whether it can go round an area, and so has sides and corners. */
    enclosing: boolean;
    onchange(value: Line): void;
  }

  let { value, enclosing, onchange }: Props = $props();

  const [dash, gap, ...more] = $derived(value.dashes);
  const change = (part: Partial<Line>): void => onchange({ ...value, ...part });
</script>

{#snippet length(label: string, shown: number | undefined, part: (length: number) => Partial<Line>)}
  <NumberField
    {label}
    unit="×"
    min={0}
    max={MAX_DASH_LENGTH}
    value={shown}
    onchange={(typed) => change(part(typed))}
  />
{/snippet}

<Field label="Line">
  <Segmented
    label="Line"
    value={dash === undefined ? 'solid' : dash > 0 ? 'dashed' : 'dotted'}
    options={KINDS}
    onchange={(kind) => change(PATTERNS[kind])}
  />
</Field>
{#if dash !== undefined}
  <Field label="Dash, gap" description="In widths of the stroke.">
    {@render length('Dash length', dash, (to) => ({ dashes: [to, gap ?? to, ...more] }))}
    {@render length('Gap length', gap ?? dash, (to) => ({ dashes: [dash, to, ...more] }))}
  </Field>
  <Field label="Shift" description="Moves the dashes along, in widths of the stroke.">
    {@render length('Dash shift', value.dashOffset, (dashOffset) => ({ dashOffset }))}
  </Field>
{/if}
<Field label="Caps" description="The ends of a line, and of each dash.">
  <Segmented label="Caps" value={value.cap} options={CAPS} onchange={(cap) => change({ cap })} />
</Field>
{#if enclosing}
  <Field label="Joins">
    <Segmented
      label="Joins"
      value={value.join}
      options={JOINS}
      onchange={(join) => change({ join })}
    />
  </Field>
  <Field label="Position" description="Against the edge of a closed outline.">
    <Segmented
      label="Stroke position"
      value={value.position}
      options={POSITIONS}
      onchange={(position) => change({ position })}
    />
  </Field>
{/if}
