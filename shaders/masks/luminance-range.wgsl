fn coverage(at: vec2i) -> f32 {
  let light = saturate(lightness(guide(at).rgb));
  // The small margin keeps white and black inside a range that ends on them.
  let beyond = max(params.low - light, light - params.high) - 1e-4;
  return 1 - smoothstep(0, 1, beyond / max(params.softness, 1e-6));
}
