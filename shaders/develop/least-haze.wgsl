// The light in the darkest parts of the whole picture. A power mean lets no single speck decide it.

fn pixel(at: vec2i) -> vec4f {
  let rows = cells_size().y / (PLANES + 1);
  var sum = vec2f(1e-9);
  var cell = vec2i(0);
  loop {
    sum += cells(cell + vec2i(0, PLANES * rows)).rg;
    cell = select(cell + vec2i(1, 0), vec2i(0, cell.y + 1), cell.x == cells_size().x - 1);
    continuing { break if cell.y == rows; }
  }
  return vec4f(max(pow(sum.x / sum.y, 1.0 / 6) - params.darkest, 0));
}
