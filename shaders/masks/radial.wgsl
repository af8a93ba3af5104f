fn coverage(at: vec2i) -> f32 {
  return smoothstep(0, 1, (1 - length(in_shape(at))) / params.fade);
}
