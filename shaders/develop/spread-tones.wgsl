// Averages each plane of cells over the cells around, by their weights.

fn pixel(at: vec2i) -> vec4f {
  let rows = size().y / PLANES;
  let top = at.y / rows * rows;
  var sum = vec4f(0);
  var total = 1e-9;
  var offset = vec2i(-REACH);
  loop {
    let cell = vec2i(at.x + offset.x, clamp(at.y - top + offset.y, 0, rows - 1));
    let nearness = exp2(f32(dot(offset, offset)) * (-4.0 / (REACH * REACH)));
    sum += nearness * cells(cell + vec2i(0, top));
    total += nearness * cells(cell + vec2i(0, PLANES * rows)).r;
    offset = select(offset + vec2i(1, 0), vec2i(-REACH, offset.y + 1), offset.x == REACH);
    continuing { break if offset.y > REACH; }
  }
  return sum / total;
}
