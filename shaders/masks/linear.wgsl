fn coverage(at: vec2i) -> f32 {
  return 1 - smoothstep(0, 1, in_shape(at).x);
}
