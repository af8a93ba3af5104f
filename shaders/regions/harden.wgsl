fn pixel(at: vec2i) -> vec4f {
  return vec4f(step(0.5, mask(at).r));
}
