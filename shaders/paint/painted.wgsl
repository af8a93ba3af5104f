fn pixel(at: vec2i) -> vec4f {
  return source_over(color(at), thinned(source(at), 1 - erased(at).r));
}
