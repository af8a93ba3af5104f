// Writes each unit of a run as it is made. The loop tests at the bottom because SwiftShader runs
// the body of a `for` once more, with no lane active.

fn write_run(first: i32, at: vec2i, count: i32, last_x: i32) {
  var i = 0;
  loop {
    pool[first + POOL_STEP * i] = output_unit(at + PIXEL_STEP * i, last_x);
    i++;
    continuing { break if i == count; }
  }
}
