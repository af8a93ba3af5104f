// In sixths of a turn.
fn hue_of(color: vec3f, high: f32, chroma: f32) -> f32 {
  let slopes = (color.gbr - color.brg) / max(chroma, 1e-12) + vec3f(0, 2, 4);
  return select(select(slopes.b, slopes.g, color.g == high), slopes.r, color.r == high);
}

// The strongest colour of a hue, with its channels from -1 to 1.
fn pure_hue(sixths: f32) -> vec3f {
  let around = fract((sixths + vec3f(0, 4, 2)) / 6) * 6;
  return clamp(2 * abs(around - 3) - 3, vec3f(-1), vec3f(1));
}
