// Makes a run of four units before writing any. A store might alias a later load, so a GPU would
// otherwise wait for memory four times over. A shorter run repeats its last unit.

fn write_run(first: i32, at: vec2i, count: i32, last_x: i32) {
  let i = min(vec4i(0, 1, 2, 3), vec4i(count - 1));
  let a = output_unit(at, last_x);
  let b = output_unit(at + PIXEL_STEP * i.y, last_x);
  let c = output_unit(at + PIXEL_STEP * i.z, last_x);
  let d = output_unit(at + PIXEL_STEP * i.w, last_x);
  pool[first] = a;
  pool[first + POOL_STEP * i.y] = b;
  pool[first + POOL_STEP * i.z] = c;
  pool[first + POOL_STEP * i.w] = d;
}
