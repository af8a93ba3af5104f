// For a file with one bit a pixel. The source is opaque.
fn pixel(at: vec2i) -> vec4f {
  return vec4f(vec3f(step(0.5, luma(source(at).rgb))), 1.0);
}
