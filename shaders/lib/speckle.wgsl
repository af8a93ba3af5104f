// Evenly from 0 to just under 1, from the position alone, so that tiles and later runs agree.
fn speckle(at: vec2i) -> f32 {
  var bits = (u32(at.x) * 0x9e3779b1) ^ (u32(at.y) * 0x85ebca77 + 0xc2b2ae3d);
  bits = (bits ^ (bits >> 15)) * 0x2c1b3c6d;
  bits = (bits ^ (bits >> 13)) * 0x297a2d39;
  return f32((bits ^ (bits >> 16)) & 0xffff) / 0x10000;
}

// Each pixel shows wholly or not at all, and `alpha` is the share that do.
fn dissolved(alpha: f32, at: vec2i) -> f32 {
  return select(0., 1., alpha > speckle(at));
}
