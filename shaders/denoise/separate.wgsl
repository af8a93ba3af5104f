fn pixel(at: vec2i) -> vec4f {
  let color = source(at);
  return vec4f(to_opponents(color.rgb), color.a);
}
