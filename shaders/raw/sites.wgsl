// Reading a sensor. Positions count from the top left of its area, and values run from 0 to 1.

const PERIOD = vec2i(PATTERN_WIDTH, PATTERN_HEIGHT);

fn place_in_pattern(at: vec2i) -> i32 {
  let within = at % PERIOD;
  return within.y * PATTERN_WIDTH + within.x;
}

// Beyond an edge, the nearest site of the same colour stands in.
fn within_area(at: vec2i) -> vec2i {
  let before = max(PERIOD - 1 - at, vec2i(0)) / PERIOD;
  let after = max(at - params.area.zw + PERIOD, vec2i(0)) / PERIOD;
  return at + (before - after) * PERIOD;
}

fn lane_of(index: i32) -> vec4f {
  return select(vec4f(0), vec4f(1), vec4i(index) == vec4i(0, 1, 2, 3));
}

// 1 for the colour that a site sees, and 0 for the others.
fn color_at(at: vec2i) -> vec4f {
  return lane_of(colors(place_in_pattern(at)));
}

fn reading_at(at: vec2i) -> f32 {
  let site = at + params.area.xy;
  let value = dot(stored(vec2i(site.x >> 2, site.y)), lane_of(site.x & 3));
  return (value - blacks(place_in_pattern(at))) * params.to_full;
}
