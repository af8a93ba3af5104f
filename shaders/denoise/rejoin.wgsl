fn pixel(at: vec2i) -> vec4f {
  return vec4f(from_opponents(cleaned(at).rgb), source(at).a);
}
