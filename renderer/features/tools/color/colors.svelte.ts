import type { Rgba } from '@shared/pixels/color/css-color';

const BLACK: Rgba = [0, 0, 0, 1];
const WHITE: Rgba = [1, 1, 1, 1];

/** What the tools paint with, in sRGB. A colour picked from a wider profile may lie beyond 0..1. */
class Colors {
  foreground = $state.raw(BLACK);
  background = $state.raw(WHITE);

  swap(): void {
    [this.foreground, this.background] = [this.background, this.foreground];
  }

  reset(): void {
    [this.foreground, this.background] = [BLACK, WHITE];
  }
}

export const colors = new Colors();
