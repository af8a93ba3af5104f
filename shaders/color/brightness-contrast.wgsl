fn pixel(at: vec2i) -> vec4f {
  let color = source(at);
  return vec4f((color.rgb - 0.5) * params.contrast + (0.5 + params.brightness), color.a);
}
