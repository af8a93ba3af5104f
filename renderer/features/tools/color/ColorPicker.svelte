<script lang="ts">
  import { opaqueHex, parseCssColor, type Rgba } from '@shared/pixels/color/css-color';
  import { fromHsv, toHsv, type Hsv } from '@shared/pixels/color/hsv';
  import { clamp, type Point } from '@shared/base/geometry/rect';
  import { followDrag } from '../../../ui/drag';
  import { arrowOf } from '../../../platform/keys';
  import TextField from '../../../ui/TextField.svelte';
  import { toasts } from '../../../ui/toasts.svelte';

  const SWATCHES = {
    Black: '#000000',
    Grey: '#808080',
    White: '#ffffff',
    Red: '#e5322d',
    Orange: '#f58a1f',
    Yellow: '#ffd60a',
    Green: '#2fa84f',
    Blue: '#1f6feb',
    Purple: '#8e44d8',
  };

  let { color, onchange }: { color: Rgba; onchange(color: Rgba): void } = $props();

  let chosen = $state.raw<Hsv>({ hue: 0, saturation: 1, value: 0 });
  const hsv = $derived(
    opaqueHex(fromHsv(chosen)) === opaqueHex(color) ? chosen : toHsv(color, chosen),
  );
  const pure = $derived(opaqueHex(fromHsv({ hue: hsv.hue, saturation: 1, value: 1 })));

  type Place = (point: Point) => void;

  function choose(changes: Partial<Hsv>): void {
    chosen = { ...hsv, ...changes };
    // What the field shows is what gets painted, at any depth.
    enter(opaqueHex(fromHsv(chosen)));
  }

  const placeShade: Place = ({ x, y }) =>
    choose({ saturation: clamp(x, 0, 1), value: 1 - clamp(y, 0, 1) });
  const placeHue: Place = ({ x }) => choose({ hue: clamp(x, 0, 1) * 360 });

  function enter(text: string): void {
    const parsed = parseCssColor(text) ?? parseCssColor(`#${text.trim()}`);
    if (parsed) onchange([parsed[0], parsed[1], parsed[2], 1]);
    else toasts.inform(`“${text}” is not a colour. Try #ff8800, orange or rgb(255 136 0).`);
  }

  function drag(event: PointerEvent & { currentTarget: Element }, place: Place): void {
    const { left, top, width, height } = event.currentTarget.getBoundingClientRect();
    const before = color;
    const move = ({ clientX, clientY }: PointerEvent): void =>
      place({ x: (clientX - left) / width, y: (clientY - top) / height });
    move(event);
    followDrag(event, { move, end: move, cancel: () => onchange(before) });
  }

  function nudge(event: KeyboardEvent, { x, y }: Point, place: Place): void {
    const arrow = arrowOf(event);
    if (!arrow) return;
    event.preventDefault();
    place({ x: x + arrow.x / 100, y: y + arrow.y / 100 });
  }
</script>

{#snippet board(label: string, kind: string, at: Point, fill: string, place: Place)}
  <div
    class="board {kind}"
    role="slider"
    tabindex="0"
    aria-label={label}
    aria-valuenow={Math.round(at.x * 100)}
    aria-valuetext={opaqueHex(color)}
    style:--pure={pure}
    onpointerdown={(event) => drag(event, place)}
    onkeydown={(event) => nudge(event, at, place)}
  >
    <span style:left="{at.x * 100}%" style:top="{at.y * 100}%" style:background={fill}></span>
  </div>
{/snippet}

<div class="picker">
  {@render board(
    'Saturation and brightness',
    'shade',
    { x: hsv.saturation, y: 1 - hsv.value },
    opaqueHex(color),
    placeShade,
  )}
  {@render board('Hue', 'hue', { x: hsv.hue / 360, y: 0.5 }, pure, placeHue)}
  <div class="swatches">
    {#each Object.entries(SWATCHES) as [name, hex] (name)}
      <button
        type="button"
        aria-label={name}
        title={name}
        style:background={hex}
        onclick={() => enter(hex)}
      ></button>
    {/each}
  </div>
  <div class="text"><TextField label="Colour" value={opaqueHex(color)} onchange={enter} /></div>
</div>

<style>
  .picker {
    display: grid;
    gap: var(--space-3);
    width: 236px;
    padding: var(--space-3);
  }
  .board {
    position: relative;
    border-radius: var(--radius);
    cursor: crosshair;
    touch-action: none;
  }
  .shade {
    height: 150px;
    background: linear-gradient(transparent, #000), linear-gradient(to right, #fff, var(--pure));
  }
  .hue {
    height: 12px;
    background: linear-gradient(to right, #f00, #ff0, #0f0, #0ff, #00f, #f0f, #f00);
  }
  span {
    position: absolute;
    width: 14px;
    height: 14px;
    border: 2px solid #fff;
    border-radius: 50%;
    box-shadow: 0 0 0 1px #0006;
    translate: -50% -50%;
  }
  .swatches,
  .text {
    display: flex;
    gap: var(--space-1);
  }
  button {
    flex: 1;
    height: 20px;
    border-radius: var(--radius);
    box-shadow: inset 0 0 0 1px var(--line-strong);
  }
</style>
