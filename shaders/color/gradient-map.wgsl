fn pixel(at: vec2i) -> vec4f {
  let color = source(at);
  let mapped = gradient_at(select(luma(color.rgb), dot(color.rgb, vec3f(0.3, 0.59, 0.11)), params.photoshop));
  if params.over {
    return vec4f(mapped.rgb + color.rgb * (1 - mapped.a), color.a);
  }
  return vec4f(mapped.rgb / max(mapped.a, 1e-9), mapped.a * color.a);
}
