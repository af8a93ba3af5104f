// Luminance and the darkest channel, weighted by alpha.

fn pixel(at: vec2i) -> vec4f {
  let color = source(at);
  let linear = to_linear(color.rgb);
  return vec4f(clamp(vec2f(luminance(linear), lowest(linear)), vec2f(0), vec2f(64)), 0, 1) * color.a;
}
