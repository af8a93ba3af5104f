// A Bayer sensor as cells of four sites: red and green above, green and blue below.

fn read(at: vec2i) -> f32 {
  return reading_at(within_area(at));
}

fn pixel(at: vec2i) -> vec4f {
  let red = out_of_blocks(at) * 2 - params.shift;
  let cell = vec4f(read(red), read(red + vec2i(1, 0)), read(red + vec2i(0, 1)), read(red + 1));
  return evened(cell * params.gains.rggb);
}
