// How much lighter a pixel of this tone is than its surroundings on its own side of any edge.
fn detail_at(at: vec2i, tone: f32) -> f32 {
  let cells = surroundings_size() / vec2i(1, PLANES);
  let position = (vec2f(at) + 0.5) * vec2f(cells) / vec2f(size()) - 0.5;
  let inside = clamp(position, vec2f(0), vec2f(cells - 1));
  let level = min(tone / params.tone_step, 3 * PLANES);
  let plane = min(floor(level / 3), PLANES - 1);
  let first = vec2i(inside);
  let last = min(first + 1, cells - 1);
  let top = i32(plane) * cells.y;
  let part = inside - vec2f(first);
  let pulls = mix(
    mix(surroundings(vec2i(first.x, top + first.y)), surroundings(vec2i(last.x, top + first.y)), part.x),
    mix(surroundings(vec2i(first.x, top + last.y)), surroundings(vec2i(last.x, top + last.y)), part.x),
    part.y,
  );
  return -dot(pulls, max(1 - abs(level - 3 * plane - vec4f(0, 1, 2, 3)), vec4f(0)));
}
