// The source at params.origin, blended where the backdrop shows and then composited over it.
// If it is CLIPPED, the backdrop's alpha stays as it is.

fn pixel(at: vec2i) -> vec4f {
  let under = backdrop(at);
  let within = at - params.origin;
  if any(within < vec2i(0)) || any(within >= source_size()) {
    return under;
  }
  let over = source(within);
  let color = chosen_blend(under.rgb, over.rgb);
  let alpha = chosen_alpha(over.a * params.opacity, within);
  if CLIPPED {
    return vec4f(mix(under.rgb, color, select(0, alpha, under.a > 0)), under.a);
  }
  return source_over(vec4f(mix(over.rgb, color, under.a), alpha), under);
}
