<script lang="ts">
  import Diamond from '@lucide/svelte/icons/diamond';
  import { keyframesIn, withKeyframe, withoutKeyframe } from '@shared/document/keyframe-edits';
  import type { Moment } from '@shared/operations/declaring/keyframes';
  import type { Value } from '@shared/operations/declaring/parameters';

  interface Props {
    label: string;
    value: Value | undefined;
    /** The number at this moment. */
    current: number | undefined;
    moment: Moment;
    onchange(value: Value): void;
  }

  let { label, value, current, moment, onchange }: Props = $props();

  const keyframes = $derived(keyframesIn(value, moment.frames));
  const here = $derived(keyframes.find(({ frame }) => frame === moment.frame));

  function toggle(): void {
    if (here) onchange(withoutKeyframe(keyframes, here));
    else if (current !== undefined)
      onchange(withKeyframe(keyframes, { frame: moment.frame, value: current }));
  }
</script>

<button
  type="button"
  class={{ animated: keyframes.length > 0 }}
  aria-label="Keyframe for {label}"
  aria-pressed={here !== undefined}
  title={here ? 'Remove this keyframe' : 'Add a keyframe, to animate this value'}
  disabled={current === undefined}
  onclick={toggle}
>
  <Diamond />
</button>

<style>
  button {
    display: grid;
    flex: none;
    place-items: center;
    width: 16px;
    height: var(--control-height);
    border-radius: var(--radius);
    color: var(--text-faint);
  }
  button :global(.lucide) {
    width: 11px;
    stroke-width: 2.4;
  }
  button:enabled:hover {
    color: var(--text);
  }
  button.animated:enabled {
    color: var(--accent-text);
  }
  [aria-pressed='true'] :global(.lucide) {
    fill: currentColor;
  }
</style>
