// Clips at white. The middle channel keeps its place between the others, where clipping each by
// itself would turn orange to yellow and a blue sky to cyan.

fn pixel(at: vec2i) -> vec4f {
  let color = source(at);
  let high = max(color.r, max(color.g, color.b));
  let low = min(color.r, min(color.g, color.b));
  let clipped = mix(vec3f(min(low, 1)), vec3f(1), (color.rgb - low) / max(high - low, 1e-6));
  return vec4f(select(color.rgb, clipped, high > 1), color.a);
}
