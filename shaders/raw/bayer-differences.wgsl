// Green less the line's other colour, at each site of a cell, judged along one axis.

fn pixel(at: vec2i) -> vec4f {
  let before = along_axis(cells(at - ALONG));
  let here = along_axis(cells(at));
  let after = along_axis(cells(at + ALONG));
  let neighbours = here.yxwz + vec4f(before.y, after.x, before.w, after.z);
  let missing = neighbours / 2 + (2 * here - before - after) / 4;
  return (missing - here) * vec4f(1, -1, -1, 1);
}
