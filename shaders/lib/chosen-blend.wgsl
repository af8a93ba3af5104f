// Outside float documents, modes other than normal are defined only from 0 to 1.
fn chosen_blend(backdrop_color: vec3f, source_color: vec3f) -> vec3f {
  var under = backdrop_color;
  var over = source_color;
  if HEADROOM && !NORMAL {
    under = saturate(under);
    over = saturate(over);
  }
  let blended = CHOSEN_MODE(under, over);
  return select(saturate(blended), blended, FLOAT || NORMAL);
}

fn chosen_alpha(alpha: f32, at: vec2i) -> f32 {
  return select(alpha, dissolved(alpha, at), DISSOLVE);
}
