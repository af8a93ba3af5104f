// The start of the gradient is where the source is strongest.

fn pixel(at: vec2i) -> vec4f {
  let color = gradient_at(saturate(1 - source(at).r));
  return select(vec4f(0), vec4f(color.rgb / color.a, color.a), color.a > 0);
}
