// Decodes part of an indexed scan: its blocks into samples, then those into tiles.

struct Job {
  // A rectangle within one tile, counted in steps of the upright picture, and its first word.
  x: u32,
  y: u32,
  width: u32,
  height: u32,
  start: u32,
}

struct Region {
  first_unit: vec2u,
  units: vec2u,
  // How the stored picture is made upright: reversed along its axes, then with those swapped.
  reversed: vec2u,
  sideways: u32,
  // Where the samples are in the pages, 16 words to a block.
  samples_start: u32,
  step: u32,
  tile_size: u32,
  job_count: u32,
  jobs: array<Job>,
}

@group(0) @binding(3) var<storage, read> region: Region;

const LANES = 64u;
const LAST_SHIFT = 18u;

var<private> values: array<i32, 64>;

fn invocation(group: vec3u, groups: vec3u, lane: u32) -> u32 {
  return (group.y * groups.x + group.x) * LANES + lane;
}

fn eight_from(first: u32, gap: u32) -> Eight {
  var eight: Eight;
  for (var at = 0u; at < 8; at++) {
    eight[at] = values[first + at * gap];
  }
  return eight;
}

fn pack(levels: vec4i) -> u32 {
  return dot(vec4u(clamp(levels, vec4i(0), vec4i(255))), vec4u(1, 0x100, 0x10000, 0x1000000));
}

@compute @workgroup_size(LANES)
fn decode_blocks(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let own = invocation(group, groups, lane);
  let own_unit = own / picture.blocks_in_unit;
  if own_unit >= region.units.x * region.units.y {
    return;
  }
  let block_in_unit = own % picture.blocks_in_unit;
  let unit = region.first_unit + vec2u(own_unit % region.units.x, own_unit / region.units.x);
  let block = (unit.y * picture.units_across + unit.x) * picture.blocks_in_unit + block_in_unit;
  let channel = channel_of(block_in_unit);

  seek(pool[place(picture.index_start + block * 2)]);
  while passed < 64 {
    let value = next_value(channel);
    values[picture.zigzag[passed - 1]] = value * picture.steps[channel * 64 + passed - 1];
  }
  values[0] = bitcast<i32>(pool[place(picture.index_start + block * 2 + 1)]) * picture.steps[channel * 64];

  for (var x = 0u; x < 8; x++) {
    let column = to_samples(eight_from(x, 8), FIRST_SHIFT);
    for (var y = 0u; y < 8; y++) {
      values[y * 8 + x] = column[y];
    }
  }
  let start = place(region.samples_start + own * 16);
  for (var y = 0u; y < 8; y++) {
    let row = to_samples(eight_from(y * 8, 1), LAST_SHIFT);
    pool[start + y * 2] = pack(vec4i(row[0], row[1], row[2], row[3]) + 128);
    pool[start + y * 2 + 1] = pack(vec4i(row[4], row[5], row[6], row[7]) + 128);
  }
}

// `at` may be anywhere in the block.
fn sample_in(unit: vec2u, block_in_unit: u32, at: vec2u) -> i32 {
  let own_unit = unit - region.first_unit;
  let block = (own_unit.y * region.units.x + own_unit.x) * picture.blocks_in_unit + block_in_unit;
  let word = pool[place(region.samples_start + block * 16 + (at.y & 7) * 2 + ((at.x >> 2) & 1))];
  return i32(extractBits(word, (at.x & 3) * 8, 8));
}

fn chroma_sample(at: vec2u) -> vec2i {
  let blue = picture.blocks_in_unit - 2;
  return vec2i(sample_in(at / 8, blue, at), sample_in(at / 8, blue + 1, at));
}

// Halved chroma is three parts of the nearest sample to one of the next, rounded as libjpeg does.
fn chroma_at(at: vec2u) -> vec2i {
  let halved = picture.sampling - 1;
  let near = at >> halved;
  let is_odd = vec2i(at & vec2u(1));
  let far = vec2u(clamp(vec2i(near) + is_odd * 2 - 1, vec2i(), vec2i((picture.size - 1) >> halved)));
  let nearest = chroma_sample(near);
  if halved.y == 0 {
    if halved.x == 0 {
      return nearest;
    }
    return (3 * nearest + chroma_sample(vec2u(far.x, near.y)) + 1 + is_odd.x) >> vec2u(2);
  }
  let column = 3 * nearest + chroma_sample(vec2u(near.x, far.y));
  if halved.x == 0 {
    return (column + 1 + is_odd.y) >> vec2u(2);
  }
  let beside = 3 * chroma_sample(vec2u(far.x, near.y)) + chroma_sample(far);
  return (3 * column + beside + 8 - is_odd.x) >> vec2u(4);
}

fn color_at(at: vec2u) -> vec3i {
  let halved = picture.sampling - 1;
  let block = (at / 8) & halved;
  let luma = sample_in((at / 8) >> halved, block.y * picture.sampling.x + block.x, at);
  if picture.blocks_in_unit == 1 {
    return vec3i(luma);
  }
  let chroma = chroma_at(at) - 128;
  let tint = vec3i(0, -22554, 116130) * chroma.x + vec3i(91881, -46802, 0) * chroma.y;
  return luma + ((tint + 0x8000) >> vec3u(16));
}

@compute @workgroup_size(LANES)
fn fill_tiles(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let own = invocation(group, groups, lane);
  let shift = countTrailingZeros(region.tile_size);
  let within = vec2u(own, own >> shift) & vec2u(region.tile_size - 1);
  let job_index = own >> (shift * 2);
  let job = region.jobs[job_index];
  if job_index >= region.job_count || within.x >= job.width || within.y >= job.height {
    return;
  }
  let upright = (vec2u(job.x, job.y) + within) * region.step + region.step / 2;
  let last = picture.size - 1;
  let at = min(select(upright, upright.yx, region.sideways == 1), last);
  let color = color_at(select(at, last - at, region.reversed == vec2u(1)));
  pool[job.start + (within.y << shift) + within.x] = pack(vec4i(color, 255));
}
