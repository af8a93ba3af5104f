// The entry point of every pass. One dispatch fills many jobs, each a rectangle within one tile,
// and an invocation writes whole 16-byte units, which is what reaches the memory's bandwidth.

// x, y, width, height, and the unit of the first pixel.
const JOB_WORDS = 5;
const STEP_SIZE = vec2i(PIXELS_PER_STEP, 1);
const POOL_STRIDE = vec2i(PIXELS_PER_STEP, TILE_SIZE) / PIXELS_PER_UNIT;
const DIRECTION = select(vec2i(0, 1), vec2i(1, 0), RUN_ACROSS);
const PIXEL_STEP = DIRECTION * STEP_SIZE;
const POOL_STEP = dot(DIRECTION, POOL_STRIDE);

// An invocation makes a run of RUN_LENGTH steps in order, along a row or down a column.
@compute @workgroup_size(WORKGROUP.x, WORKGROUP.y)
fn fill_tiles(@builtin(global_invocation_id) id: vec3u) {
  load_slots();
  let job = slot_0.x + i32(id.z) * JOB_WORDS;
  let origin = vec2i(i32(words[job]), i32(words[job + 1]));
  let extent = vec2i(i32(words[job + 2]), i32(words[job + 3]));
  let first_unit = i32(words[job + 4]);
  let steps = vec2i((extent.x + PIXELS_PER_STEP - 1) / PIXELS_PER_STEP, extent.y);

  let start = vec2i(id.xy) * (1 + DIRECTION * (RUN_LENGTH - 1));
  if any(start >= steps) {
    return;
  }
  let count = min(RUN_LENGTH, dot(steps - start, DIRECTION));
  let at = origin + start * STEP_SIZE;
  start_run(at);
  write_run(first_unit + dot(start, POOL_STRIDE), at, count, origin.x + extent.x - 1);
}
