fn pixel(at: vec2i) -> vec4f {
  let color = source(at);
  return vec4f(vec4f(color.rgb, 1) * mat3x4f(params.red, params.green, params.blue), color.a);
}
