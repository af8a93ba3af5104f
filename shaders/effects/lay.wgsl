// Lays `top` over `under` in one mode. Where the mode has a neutral colour, less alpha takes the
// colour towards that instead of fading the result, as fill opacity does in Photoshop.
fn lay_MODE(under: vec4f, top: vec4f, at: vec2i) -> vec4f {
  let amount = select(top.a, dissolved(top.a, at), DISSOLVES);
  if amount <= 0 {
    return under;
  }
  let clips = HEADROOM && !IS_NORMAL;
  let below = select(under.rgb, saturate(under.rgb), clips);
  let above = select(top.rgb, saturate(top.rgb), clips);
  var blended = blend_MODE(below, select(above, mix(vec3f(NEUTRAL), above, amount), NEUTRAL >= 0));
  if IS_HARD_MIX && amount < 1 {
    blended = (below + (above - 1) * amount) / (1 - amount);
  }
  blended = select(saturate(blended), blended, FLOAT || IS_NORMAL);
  let on_backdrop = select(mix(under.rgb, blended, amount), blended, NEUTRAL >= 0);
  let alpha = mix(amount, 1, under.a);
  return vec4f(mix(top.rgb, on_backdrop, under.a / alpha), alpha);
}
