// Both differences at a cell's red site, and both at its blue one.

// Between the four cells from `first`.
fn between(first: vec2i) -> vec2f {
  let near = own(first) + own(first + vec2i(1, 0)) + own(first + vec2i(0, 1)) + own(first + 1);
  let sides = own(first + vec2i(-1, 0)) + own(first + vec2i(-1, 1)) + own(first + vec2i(2, 0)) + own(first + vec2i(2, 1));
  let ends = own(first + vec2i(0, -1)) + own(first + vec2i(1, -1)) + own(first + vec2i(0, 2)) + own(first + vec2i(1, 2));
  return (10 * near - sides - ends).xy / 32;
}

fn pixel(at: vec2i) -> vec4f {
  let here = own(at);
  return vec4f(here.x, between(at - 1).y, between(at).x, here.y);
}
