<script lang="ts">
  import type { Point } from '@shared/base/geometry/rect';
  import type { OpenDocument } from '../../../editor/open-document.svelte';
  import { followDrag } from '../../../ui/drag';
  import type { HandleDrag } from './handles';

  interface Props {
    open: OpenDocument;
    name: string;
    /** On the screen. */
    at: Point;
    cursor: string;
    round?: boolean;
    begin(): HandleDrag;
  }

  let { open, name, at, cursor, round = false, begin }: Props = $props();

  function onpointerdown(start: PointerEvent & { currentTarget: HTMLElement }): void {
    if (start.button !== 0) return;
    start.stopPropagation();
    start.currentTarget.setPointerCapture(start.pointerId);
    const [from, drag, { view }] = [at, begin(), open];
    followDrag(start, {
      move(event) {
        const x = from.x + event.clientX - start.clientX;
        const y = from.y + event.clientY - start.clientY;
        drag.move(view.toDocument({ x, y }), event);
      },
      end: () => drag.end?.(),
      cancel: () => drag.cancel(),
    });
  }
</script>

<!-- For the keyboard, the options bar has the same values as numbers. -->
<span
  role="presentation"
  data-handle={name}
  class={{ round }}
  style:left="{at.x}px"
  style:top="{at.y}px"
  style:cursor
  {onpointerdown}
></span>

<style>
  span {
    position: absolute;
    width: 9px;
    height: 9px;
    border: 1.5px solid var(--accent);
    border-radius: 2px;
    background: #fff;
    box-shadow: 0 1px 2px #0006;
    translate: -50% -50%;
    pointer-events: auto;
  }
  span::before {
    content: '';
    position: absolute;
    inset: -4px;
  }
  .round {
    width: 11px;
    height: 11px;
    border-radius: 50%;
  }
</style>
