// Goes from the backdrop to the source by the coverage, weighted by alpha. Both ends are exact.

fn pixel(at: vec2i) -> vec4f {
  let under = backdrop(at);
  let over = source(at);
  let color = unskipped(chosen_blend(under.rgb, over.rgb), under);
  let amount = chosen_alpha(mix(1, coverage(at).r, params.density) * params.opacity, at) * blend_if(over.rgb, under);
  let alpha = mix(under.a, over.a, amount);
  let share = select(amount, over.a * amount / alpha, alpha > 0);
  return vec4f(mix(under.rgb, color, share), alpha);
}
