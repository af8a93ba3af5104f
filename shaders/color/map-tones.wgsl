// The table has STEPS + 1 even samples of each channel's curve.
fn follow(channel: i32, value: f32) -> f32 {
  let position = saturate(value) * STEPS;
  let cell = min(i32(position), STEPS - 1);
  let first = channel * (STEPS + 1) + cell;
  // A float document keeps what it has beyond 0..1.
  return mix(tones(first), tones(first + 1), position - f32(cell)) + value - saturate(value);
}

fn pixel(at: vec2i) -> vec4f {
  let color = source(at);
  return vec4f(follow(0, color.r), follow(1, color.g), follow(2, color.b), color.a);
}
