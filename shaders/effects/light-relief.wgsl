// How much light falls on a relief that is params.rise pixels high where `heights` is 1.
// With PILLOW, what lies outside the shape slopes the other way.

fn pixel(at: vec2i) -> vec4f {
  let across = heights(at + vec2i(1, 0)).r - heights(at - vec2i(1, 0)).r;
  let down = heights(at + vec2i(0, 1)).r - heights(at - vec2i(0, 1)).r;
  let slope = vec2f(across, down) / 2 * params.rise;
  let lit = saturate(dot(normalize(vec3f(-slope, 1)), params.light));
  if PILLOW {
    return vec4f(mix(saturate(dot(normalize(vec3f(slope, 1)), params.light)), lit, shape(at).r));
  }
  return vec4f(lit);
}
