// Turns a picture into JPEG's quantised coefficients, with libjpeg's arithmetic. Eight invocations
// share a block, each taking a row and then a column. A block is stored as 64 halves of words.

struct Destination {
  // For each coefficient: its place in the order of the file, and its step in luma and chroma.
  places: array<u32, 64>,
  steps: array<i32, 128>,
  // As in pages.wgsl.
  shift: u32,
  starts: array<u32>,
}

@group(1) @binding(0) var<storage, read> destination: Destination;

const LUMA_BLOCKS = SAMPLING * SAMPLING;
const BLOCKS_IN_UNIT = LUMA_BLOCKS + 2;
const UNIT = SAMPLING * 8;
const LAST_SHIFT = 15u;
// One more than is needed, so that the blocks of a workgroup fall in different banks.
const STRIDE = 65u;

var<workgroup> across: array<i32, BLOCKS_IN_GROUP * STRIDE>;
var<workgroup> ordered: array<i32, BLOCKS_IN_GROUP * STRIDE>;

fn levels_at(at: vec2i) -> vec3i {
  return vec3i(to_levels(source(at), 255).rgb);
}

fn luma_at(at: vec2i) -> i32 {
  return (dot(levels_at(at), vec3i(19595, 38470, 7471)) + 0x8000) >> 16;
}

fn full_chroma_at(at: vec2i, weights: vec3i) -> i32 {
  return (dot(levels_at(at), weights) + 0x807fff) >> 16;
}

fn chroma_at(at: vec2i, weights: vec3i) -> i32 {
  if SAMPLING == 1 {
    return full_chroma_at(at, weights);
  } else {
    // Below the picture the last halved row repeats, but beside it the last pixel does.
    let corner = vec2i(at.x, min(at.y, (source_size().y - 1) / 2)) * 2;
    var sum = 1 + (at.x & 1);
    for (var part = 0; part < 4; part++) {
      sum += full_chroma_at(corner + vec2i(part & 1, part >> 1), weights);
    }
    return sum >> 2;
  }
}

fn luma_corner(unit: vec2i, block_in_unit: i32) -> vec2i {
  return unit * UNIT + vec2i(block_in_unit % SAMPLING, block_in_unit / SAMPLING) * 8;
}

// A block that only fills up its unit repeats the mean of the one before, which costs least.
fn luma_block_shown(unit: vec2i, block_in_unit: i32) -> i32 {
  let is_below = luma_corner(unit, block_in_unit).y >= source_size().y;
  let above = select(block_in_unit, 1, is_below);
  return above - i32(luma_corner(unit, above).x >= source_size().x);
}

fn row_of(unit: vec2i, block_in_unit: i32, y: i32) -> Eight {
  var row: Eight;
  if block_in_unit < LUMA_BLOCKS {
    let corner = luma_corner(unit, luma_block_shown(unit, block_in_unit));
    for (var x = 0; x < 8; x++) {
      row[x] = luma_at(corner + vec2i(x, y)) - 128;
    }
  } else {
    let weights = select(vec3i(32768, -27439, -5329), vec3i(-11059, -21709, 32768), block_in_unit == LUMA_BLOCKS);
    for (var x = 0; x < 8; x++) {
      row[x] = chroma_at(unit * 8 + vec2i(x, y), weights) - 128;
    }
  }
  return row;
}

// The transform leaves its results eight times too large.
fn quantised(coefficient: i32, step_size: i32) -> i32 {
  return sign(coefficient) * i32(u32(abs(coefficient) + step_size * 4) / u32(step_size * 8));
}

@compute @workgroup_size(8, BLOCKS_IN_GROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) lane: vec3u) {
  // A region has the units whose corners are in it.
  let first = (region().xy + UNIT - 1) / UNIT;
  let end = (region().xy + region().zw + UNIT - 1) / UNIT;
  let own = i32(group.x * BLOCKS_IN_GROUP + lane.y);
  let unit = first + vec2i(own / BLOCKS_IN_UNIT, i32(group.y));
  let block_in_unit = own % BLOCKS_IN_UNIT;
  let inside = all(unit < end);
  let base = lane.y * STRIDE;

  if inside {
    let row = to_frequencies(row_of(unit, block_in_unit, i32(lane.x)), FIRST_SHIFT);
    for (var x = 0u; x < 8; x++) {
      across[base + lane.x * 8 + x] = row[x];
    }
  }
  workgroupBarrier();

  var column: Eight;
  for (var y = 0u; y < 8; y++) {
    column[y] = across[base + y * 8 + lane.x];
  }
  column = to_frequencies(column, LAST_SHIFT);
  let is_luma = block_in_unit < LUMA_BLOCKS;
  let is_filler = is_luma && luma_block_shown(unit, block_in_unit) != block_in_unit;
  for (var y = 0u; y < 8; y++) {
    let at = y * 8 + lane.x;
    let value = quantised(column[y], destination.steps[at + select(64u, 0u, is_luma)]);
    ordered[base + destination.places[at]] = select(value, 0, is_filler && at > 0);
  }
  workgroupBarrier();

  if inside {
    let units_across = (source_size().x + UNIT - 1) / UNIT;
    let word = u32((unit.y * units_across + unit.x) * BLOCKS_IN_UNIT + block_in_unit) * 32 + lane.x * 4;
    let at = base + lane.x * 8;
    let low = vec4i(ordered[at], ordered[at + 2], ordered[at + 4], ordered[at + 6]);
    let high = vec4i(ordered[at + 1], ordered[at + 3], ordered[at + 5], ordered[at + 7]);
    let in_pool = destination.starts[word >> destination.shift] + (word & ((1u << destination.shift) - 1));
    pool[in_pool / 4] = bitcast<vec4u>((low & vec4i(0xffff)) | (high << vec4u(16)));
  }
}
