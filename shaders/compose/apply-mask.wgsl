fn pixel(at: vec2i) -> vec4f {
  return thinned(source(at), mix(1, coverage(at).r, params.density));
}
