fn pixel(at: vec2i) -> vec4f {
  return vec4f(coverage(at));
}
