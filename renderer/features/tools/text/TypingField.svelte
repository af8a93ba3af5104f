<script lang="ts">
  import type { Point } from '@shared/base/geometry/rect';
  import { frameOf } from '@shared/editing/text-boxes';
  import { caretRect, rectsOf } from '@shared/imaging/lettering/caret';
  import type { TextRange } from '@shared/imaging/lettering/runs';
  import { MAX_TEXT_LENGTH } from '@shared/imaging/lettering/style';
  import { untrack } from 'svelte';
  import { isMac } from '../../../platform/bridge';
  import Outline from '../overlay/Outline.svelte';
  import { asCopied, noteCopied } from './copied-text';
  import { replacementOf, selectionAfter } from './text-keys';
  import { cornersOnScreen } from './text-places';
  import { textStyle, type Toggle } from './text-style.svelte';
  import { typist, type Typing } from './typing.svelte';

  const TOGGLES: Readonly<Record<string, Toggle>> = { b: 'bold', i: 'italic', u: 'underline' };

  let { typing }: { typing: Typing } = $props();

  /** Nobody sees it. It takes the keys, input methods and the clipboard, and speaks to screen readers. */
  let field: HTMLTextAreaElement;
  /** Not bound: removing the field blurs it during a render, when a binding may not write. */
  let focused = $state(false);
  /** The letters that an input method has yet to settle. */
  let composed = $state.raw<TextRange>();

  const { open, layer, layout, selection, range } = $derived(typing);
  const shapesOf = (letters: TextRange | undefined): Point[][] =>
    layout && letters
      ? rectsOf(layout, letters).map((rect) => cornersOnScreen(open, layer, rect))
      : [];
  const points = (corners: readonly Point[]): string =>
    corners.map(({ x, y }) => `${x},${y}`).join(' ');

  /** Its top and its foot. It waits for the layout, or it would jump about. */
  let caretInText = $state.raw<ReturnType<typeof caretRect>>();
  $effect(() => {
    if (layout && typing.isLaidOut) caretInText = caretRect(layout, selection.caret);
  });
  const caret = $derived(caretInText ? cornersOnScreen(open, layer, caretInText).slice(1, 3) : []);

  $effect(() => {
    void layer;
    // The view says why, if the text cannot be laid out.
    untrack(() => typing.layOut()).catch(() => undefined);
  });

  $effect(() => {
    if (composed) return;
    if (field.value !== layer.text) field.value = layer.text;
    field.setSelectionRange(
      range.start,
      range.end,
      selection.anchor > range.start ? 'backward' : 'forward',
    );
  });

  $effect(() => {
    typing.focus = () => field?.focus({ preventScroll: true });
    typing.focus();
  });

  /** For what the field selects by itself, as with Select All. */
  function adoptSelection(): void {
    // The event can come after the typing has ended.
    if (typist.current !== typing || !field) return;
    const { selectionStart: start, selectionEnd: end, selectionDirection } = field;
    if (composed || field.value !== layer.text || (start === range.start && end === range.end))
      return;
    const [anchor, index] = selectionDirection === 'backward' ? [end, start] : [start, end];
    typing.select({ anchor, caret: { index } });
  }

  function oninput(event: Event): void {
    const standsAlone = event instanceof InputEvent && /Paste|Cut/.test(event.inputType);
    if (standsAlone) typing.endStep();
    const replacement = replacementOf(layer.text, range, field.value, field.selectionEnd);
    const isPasted = event instanceof InputEvent && event.inputType === 'insertFromPaste';
    typing.write(isPasted ? asCopied(layer, replacement) : [replacement]);
    if (standsAlone) typing.endStep();
    if (composed && event instanceof InputEvent)
      composed = { start: composed.start, end: composed.start + (event.data?.length ?? 0) };
    if (composed)
      typing.select(
        { anchor: field.selectionEnd, caret: { index: field.selectionEnd, behind: true } },
        true,
      );
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    adoptSelection();
    const command = isMac ? event.metaKey : event.ctrlKey;
    const letter = /^[a-z]$/i.test(event.key) ? event.key : event.code.replace('Key', '');
    const toggle = command && !event.shiftKey && !event.altKey && TOGGLES[letter.toLowerCase()];
    // Until the layout has caught up, the field's own idea of a key is the best that there is.
    const moved =
      layout && typing.isLaidOut && selectionAfter(event, selection, layer.text, layout);
    if (toggle) textStyle.toggle(open, toggle, true);
    else if (moved) typing.select(moved);
    else if (event.key === 'Escape' || (event.key === 'Enter' && command)) {
      field.closest<HTMLElement>('[role=application]')?.focus();
      typist.finish();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** After a value has been entered in the options, typing goes on. */
  function onfocusout({ relatedTarget }: FocusEvent): void {
    if (!relatedTarget)
      setTimeout(() => document.activeElement === document.body && typist.current?.focus());
  }
</script>

<svelte:window {onfocusout} />

{#if layout && !layer.box && layer.text}
  <Outline name="text" faint corners={cornersOnScreen(open, layer, frameOf(layer, layout))} />
{/if}
<svg aria-hidden="true">
  <!-- A colour that is being chosen must be seen as it is. -->
  <g class={['selected', { focused }]}>
    {#each shapesOf(range) as corners, index (index)}<polygon
        data-selected-text
        points={points(corners)}
      />{/each}
  </g>
  {#each shapesOf(composed) as corners, index (index)}
    <polyline class="halo" points={points(corners.slice(2))} />
    <polyline data-composed points={points(corners.slice(2))} />
  {/each}
  {#if range.start === range.end}
    {#key selection}
      <g class={{ blinks: focused }}>
        <polyline class="halo" points={points(caret)} />
        <polyline data-caret points={points(caret)} />
      </g>
    {/key}
  {/if}
</svg>
<textarea
  bind:this={field}
  aria-label="Text to write"
  aria-busy={!typing.isLaidOut}
  data-document-history
  dir="auto"
  wrap="off"
  spellcheck="false"
  maxlength={MAX_TEXT_LENGTH}
  style:left="clamp(0px, {caret[1]?.x ?? 0}px, 100% - 2px)"
  style:top="clamp(0px, {(caret[1]?.y ?? 0) - 16}px, 100% - 16px)"
  onfocus={() => (focused = true)}
  onblur={() => (focused = false)}
  onselectionchange={adoptSelection}
  onbeforeinput={adoptSelection}
  oncopy={() => noteCopied(layer, range)}
  oncut={() => noteCopied(layer, range)}
  oncompositionstart={() => (composed = { start: field.selectionStart, end: field.selectionStart })}
  oncompositionend={() => (composed = undefined)}
  {oninput}
  {onkeydown}></textarea>

<style>
  /* An input method shows its choices by the field's own caret. */
  textarea {
    position: absolute;
    width: 2px;
    height: 16px;
    min-height: 0;
    padding: 0;
    overflow: hidden;
    border: 0;
    opacity: 0;
    line-height: 16px;
    resize: none;
  }
  .selected {
    fill: var(--accent);
    fill-opacity: 0.1;
    stroke: var(--accent);
  }
  .focused {
    fill-opacity: 0.35;
    stroke: none;
  }
  polyline {
    stroke: #000;
    stroke-width: 1.5;
  }
  .halo {
    stroke: #fff;
    stroke-width: 3.5;
  }
  .blinks {
    animation: blink 1.06s step-end infinite;
  }
  @keyframes blink {
    50% {
      opacity: 0;
    }
  }
  @media (prefers-reduced-motion) {
    .blinks {
      animation: none;
    }
  }
</style>
