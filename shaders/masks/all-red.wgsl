// So that a tile with nothing of the mask is all zeros, and need not be stored.
fn pixel(at: vec2i) -> vec4f {
  return vec4f(mask(at).r);
}
