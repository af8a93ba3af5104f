// CIE L*, from 0 to 1.
fn lightness(color: vec3f) -> f32 {
  let light = luminance(to_linear(color));
  return select(1.16 * pow(max(light, 1e-9), 1.0 / 3) - 0.16, 9.033 * light, light < 0.008856);
}

fn coverage(at: vec2i) -> f32 {
  let light = saturate(lightness(guide(at).rgb));
  // The small margin keeps white and black inside a range that ends on them.
  let beyond = max(params.low - light, light - params.high) - 1e-4;
  return 1 - smoothstep(0, 1, beyond / max(params.softness, 1e-6));
}
