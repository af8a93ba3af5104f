fn pixel(at: vec2i) -> vec4f {
  return vec4f(abs(dot(vec3f(first(at).r, second(at).r, 1), params.weights)));
}
