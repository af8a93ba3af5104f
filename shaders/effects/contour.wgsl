// `levels` has the contour at LAST + 1 even steps.

fn pixel(at: vec2i) -> vec4f {
  let place = saturate(source(at).r) * LAST;
  let below = min(i32(place), LAST - 1);
  return vec4f(mix(levels(below), levels(below + 1), place - f32(below)));
}
