// Sweeps one row or column.

alias Light = vec4f;

fn light_at(at: vec2i) -> Light {
  return source(at);
}

fn pixel(at: vec2i) -> vec4f {
  return swept(at);
}
