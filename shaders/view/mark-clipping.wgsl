// Half a level at 8 bits.
const MARGIN = 0.5 / 255;

fn pixel(at: vec2i) -> vec4f {
  let color = source(at);
  let high = max(color.r, max(color.g, color.b));
  let marked = select(color.rgb, params.red.rgb, params.highlights && high > 1 - MARGIN);
  return vec4f(select(marked, params.blue.rgb, params.shadows && high < MARGIN), color.a);
}
