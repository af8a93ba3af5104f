// For a kernel that makes four float pixels at a time. A tile always has room for all four.

fn write_run(first: i32, at: vec2i, count: i32, last_x: i32) {
  var i = 0;
  loop {
    let four = s0_four_pixels(at + PIXEL_STEP * i);
    let unit = first + POOL_STEP * i;
    pool[unit] = bitcast<vec4u>(four[0]);
    pool[unit + 1] = bitcast<vec4u>(four[1]);
    pool[unit + 2] = bitcast<vec4u>(four[2]);
    pool[unit + 3] = bitcast<vec4u>(four[3]);
    i++;
    continuing { break if i == count; }
  }
}
