// Lets one kernel work across or down. It sees a cell as two lines of two sites along its axis.

const ALONG = select(vec2i(0, 1), vec2i(1, 0), HORIZONTAL);

fn along_axis(cell: vec4f) -> vec4f {
  return select(cell.xzyw, cell, HORIZONTAL);
}
