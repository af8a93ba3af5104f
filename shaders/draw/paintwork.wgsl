// The stroke lies over the fill, and hides only the part of it that they share.
fn pixel(at: vec2i) -> vec4f {
  let share = shares(at);
  let under = fill(at);
  let over = stroke(at);
  let stroked_alpha = share.y * over.a;
  let alpha = stroked_alpha + (share.x - share.z * over.a) * under.a;
  return vec4f(mix(under.rgb, over.rgb, stroked_alpha / max(alpha, 1e-9)), alpha);
}
