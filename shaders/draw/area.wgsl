// The exact area of the pixel inside polygons: each edge adds the part that lies to its right, with
// the sign of its direction. A cell's record is its length, the winding that it starts with, and its
// edges. An edge is x and y of its start, y of its end, and dx / dy, counted from the cell's corner.

// The mean of saturate(x) as x goes from `low` to `high`.
fn mean_within_pixel(low: f32, high: f32) -> f32 {
  let inside = saturate(vec2f(low, high));
  let integral = (inside.y - inside.x) * (inside.x + inside.y) / 2 + max(high, 1) - max(low, 1);
  return select(integral / (high - low), inside.x, high - low < 1e-4 || low >= 1);
}

fn coverage(at: vec2i) -> f32 {
  let shift = vec2u(u32(params.cell_shift));
  let cell = at >> shift;
  let corner = vec2f(at - (cell << shift));
  let record = cells(cell.y * params.cell_columns + cell.x);
  let end = record + i32(edges(record));
  var winding = edges(record + 1);
  for (var edge = record + 2; edge < end; edge += 4) {
    let ends = vec2f(edges(edge + 1), edges(edge + 2)) - corner.y;
    let rows = saturate(ends);
    let columns = edges(edge) - corner.x + (rows - ends.x) * edges(edge + 3);
    let left = mean_within_pixel(min(columns.x, columns.y), max(columns.x, columns.y));
    winding += (rows.y - rows.x) * (1 - left);
  }
  return abs(params.inverted - min(abs(winding), 1));
}
