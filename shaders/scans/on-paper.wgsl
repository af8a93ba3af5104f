// What is transparent counts as blank paper.
fn luma_on_paper(color: vec4f) -> f32 {
  return mix(1, luma(saturate(color.rgb)), color.a);
}
