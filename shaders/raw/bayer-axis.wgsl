// Lets one kernel work across or down. It sees a cell as two lines of two sites along its axis.

const ALONG = select(vec2i(0, 1), vec2i(1, 0), HORIZONTAL);

fn along_axis(cell: vec4f) -> vec4f {
  return select(cell.xzyw, cell, HORIZONTAL);
}

// From a cell's red site and from its blue one, an arm of five sites reaches each way along the axis.
// Given five cells in a row, this sums red's arm back, red's arm on, and blue's likewise.
fn arm_sums(a: vec4f, b: vec4f, c: vec4f, d: vec4f, e: vec4f, own: f32, others: vec4f) -> vec4f {
  return own * c.xxww + vec4f(
    dot(others, vec4f(b.yx, a.yx)),
    dot(others, vec4f(c.y, d.xy, e.x)),
    dot(others, vec4f(c.z, b.wz, a.w)),
    dot(others, vec4f(d.zw, e.zw)),
  );
}
