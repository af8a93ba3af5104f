fn pixel(at: vec2i) -> vec4f {
  return vec4f(params.color.rgb, black(at).a * params.color.a);
}
