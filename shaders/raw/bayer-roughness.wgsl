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
  let shared_lines = above.zw + here.xy + here.zw + below.xy;
  return vec4f(shared_lines + above.xy, shared_lines + below.zw);
}
