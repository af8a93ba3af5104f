// How fast the differences change along the axis, summed over five lines.

fn slopes(at: vec2i) -> vec4f {
  let before = differences(at - ALONG);
  let after = differences(at + ALONG);
  return abs(differences(at).yxwz - vec4f(before.y, after.x, before.w, after.z));
}

fn pixel(at: vec2i) -> vec4f {
  let above = slopes(at - ALONG.yx);
  let here = slopes(at);
  let below = slopes(at + ALONG.yx);
  return 1.85 * here + 1.2 * (here.zwxy + vec4f(above.zw, below.xy)) + 0.37 * (above + below);
}
