fn pixel(at: vec2i) -> vec4f {
  return vec4f(saturate(source(at).r * params.gain + params.lift));
}
