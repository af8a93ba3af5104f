// Samples the source through a projection. f32 cannot place a sample far along a long side, so
// each cell of the output has an anchor in the source, and positions are reckoned from there.

const TRANSPARENT = 0;
const WRAP = 2;
const MIRROR = 3;

fn wrapped(at: vec4i, period: i32) -> vec4i {
  return (at % period + period) % period;
}

// Where the pixels at four positions along a side come from. Reads are clamped anyway.
fn beyond_edges(at: vec4i, side: i32) -> vec4i {
  if EDGE == WRAP {
    return wrapped(at, side);
  } else if EDGE == MIRROR {
    let folded = wrapped(at, 2 * side);
    return min(folded, 2 * side - 1 - folded);
  } else {
    return at;
  }
}

fn is_shown(at: vec4i, side: i32) -> vec4<bool> {
  return vec4(EDGE != TRANSPARENT) | (vec4u(at) < vec4u(u32(side)));
}

// Linear or Catmull-Rom, for a sample that is `t` past the last pixel before it.
fn tap_weights(t: f32) -> vec4f {
  if TAPS == 2 {
    return vec4f(1 - t, t, 0, 0);
  }
  let cubic = vec4f(-0.5, 1.5, -1.5, 0.5) * t + vec4f(1, -2.5, 2, -0.5);
  return (cubic * t + vec4f(-0.5, 0, 0.5, 0)) * t + vec4f(0, 1, 0, 0);
}

fn nearest(at: vec2i) -> vec4f {
  let sides = source_size();
  let color = source(vec2i(beyond_edges(vec4i(at.x), sides.x).x, beyond_edges(vec4i(at.y), sides.y).x));
  return select(vec4f(0), color, is_shown(vec4i(at.x), sides.x).x & is_shown(vec4i(at.y), sides.y).x);
}

fn weighted_row(columns: vec4i, row: i32, weights: vec4f) -> vec4f {
  var sum = weights.x * source(vec2i(columns.x, row)) + weights.y * source(vec2i(columns.y, row));
  if TAPS == 4 {
    sum += weights.z * source(vec2i(columns.z, row)) + weights.w * source(vec2i(columns.w, row));
  }
  return sum;
}

fn filtered(first: vec2i, past: vec2f) -> vec4f {
  let sides = source_size();
  let xs = first.x + vec4i(0, 1, 2, 3);
  let ys = first.y + vec4i(0, 1, 2, 3);
  let across = select(vec4f(0), tap_weights(past.x), is_shown(xs, sides.x));
  let down = select(vec4f(0), tap_weights(past.y), is_shown(ys, sides.y));
  let columns = beyond_edges(xs, sides.x);
  let rows = beyond_edges(ys, sides.y);
  var sum = down.x * weighted_row(columns, rows.x, across) + down.y * weighted_row(columns, rows.y, across);
  if TAPS == 4 {
    sum += down.z * weighted_row(columns, rows.z, across) + down.w * weighted_row(columns, rows.w, across);
  }
  // Far outside, the reads were of tiles that nobody asked for, which may hold anything.
  return select(vec4f(0), sum, any(across != vec4f(0)) & any(down != vec4f(0)));
}

fn pixel(at: vec2i) -> vec4f {
  let cell = at >> vec2u(u32(params.cell_shift));
  let entry = (cell.y * params.cells_across + cell.x) * 5;
  let anchor = vec2f(anchors(entry), anchors(entry + 1));
  let moved = vec2f(at - (cell << vec2u(u32(params.cell_shift))));
  let depth = anchors(entry + 4) + dot(params.depth, moved);
  if depth <= 1e-9 {
    return vec4f(0);
  }
  let travel = vec2f(dot(params.across - anchor.x * params.depth, moved), dot(params.down - anchor.y * params.depth, moved));
  let offset = clamp((vec2f(anchors(entry + 2), anchors(entry + 3)) + travel) / depth, vec2f(-1e7), vec2f(1e7));
  if TAPS == 1 {
    return nearest(vec2i(anchor) + vec2i(floor(offset + 0.5)));
  } else {
    let before = floor(offset);
    return filtered(vec2i(anchor) + vec2i(before) - (TAPS / 2 - 1), offset - before);
  }
}
