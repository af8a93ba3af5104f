// Green less red at a cell's red site, and green less blue at its blue one.

fn pixel(at: vec2i) -> vec4f {
  let sums = across(at) + down(at);
  return vec4f(sums.xy / sums.zw, 0, 0);
}
