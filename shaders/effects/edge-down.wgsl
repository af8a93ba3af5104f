// The second half: the distance to the nearest of the pixels that were found in each row.

fn from_row(at: vec2i, offset: i32) -> f32 {
  let found = rows(at + vec2i(0, offset));
  let down = f32(offset);
  return min(length(vec2f(found.x, down)) + found.y, length(vec2f(found.z, down)) + found.w);
}

fn pixel(at: vec2i) -> vec4f {
  var nearest = f32(params.radius + 1);
  for (var offset = 0; f32(offset) < nearest; offset++) {
    nearest = min(nearest, min(from_row(at, -offset), from_row(at, offset)));
  }
  return vec4f(nearest);
}
