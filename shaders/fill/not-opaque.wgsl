fn pixel(at: vec2i) -> vec4f {
  return vec4f(vec3f(f32(source(at).a < 0.998)), 1);
}
