// Sweeps down four columns together, which then share their weights and their addresses.

alias Light = mat4x4f;

fn light_at(at: vec2i) -> Light {
  return source_four(at);
}

fn four_pixels(at: vec2i) -> mat4x4f {
  return swept(at);
}
