fn pixel(at: vec2i) -> vec4f {
  return vec4f(vec3f(step(params.threshold, mask(at).r)), 1);
}
