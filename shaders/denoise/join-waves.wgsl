// Turns what shrink-waves.wgsl left into pixels: the mean of the four blocks that hold each.

fn block(index: i32, y: i32) -> Eight {
  let x = 8 * index;
  return from_waves(Eight(
    waves(vec2i(x, y)).rgb, waves(vec2i(x + 1, y)).rgb, waves(vec2i(x + 2, y)).rgb, waves(vec2i(x + 3, y)).rgb,
    waves(vec2i(x + 4, y)).rgb, waves(vec2i(x + 5, y)).rgb, waves(vec2i(x + 6, y)).rgb, waves(vec2i(x + 7, y)).rgb,
  ));
}

fn pixel(at: vec2i) -> vec4f {
  let first = at.x >> 1;
  let a = block(first, at.y);
  let b = block(first + 1, at.y);
  let c = block(first + 2, at.y);
  let d = block(first + 3, at.y);
  return vec4f(select(a[6] + b[4] + c[2] + d[0], a[7] + b[5] + c[3] + d[1], (at.x & 1) == 1) / 4, 1);
}
