// For a histogram: the tones of the brightest channel and of luminance, halved, and saturation.

fn pixel(at: vec2i) -> vec4f {
  let color = source(at);
  let linear = to_linear(color.rgb);
  let high = highest(linear);
  let saturation = 1 - sqrt(max(lowest(linear), 0) / max(high, 1e-6));
  return vec4f(tone_of(high) / 2, tone_of(luminance(linear)) / 2, saturation, color.a);
}
