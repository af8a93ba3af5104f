// Finds where every block of a scan begins. The scan is cut into pieces, and each is first read as
// if a unit began there. Huffman codes fall into step by themselves, so most readings end at a true
// block all the same, and a piece is read again only while the one before it changes its answer.

struct Piece {
  // In bits. A piece has the blocks that begin in it.
  start: u32,
  stop: u32,
  // The first piece of its restart interval, and that interval's number.
  first: u32,
  interval: u32,
}

// A place is a block's first bit times 8, plus the block's number in its unit.
struct Reading {
  // One more than the place that it began at, or 0 if it has not been read.
  began: u32,
  ended: atomic<u32>,
  // The change in each channel's mean, and the number of blocks.
  totals: vec4i,
}

@group(0) @binding(3) var<storage, read> pieces: array<Piece>;
@group(0) @binding(4) var<storage, read_write> readings: array<Reading>;
// Each of the four totals for all pieces, one list after another. `index_blocks` gets them summed.
@group(0) @binding(5) var<storage, read_write> totals: array<i32>;
@group(0) @binding(6) var<storage, read_write> verdict: atomic<u32>;

const LANES = 128u;
const UNSETTLED = 1u;
const DAMAGED = 2u;
// Past this, the 16-bit sums of libjpeg's transform may overflow. No picture of 8 bits needs it.
const MAX_ENERGY = 1440.0 * 1440.0;

var<workgroup> ends: array<u32, LANES>;
var<workgroup> last_change: atomic<u32>;
var<workgroup> goes_on: u32;

fn next_in_unit(block_in_unit: u32) -> u32 {
  return select(block_in_unit + 1, 0, block_in_unit + 1 == picture.blocks_in_unit);
}

fn only_in(channel: u32, value: i32) -> vec4i {
  return select(vec4i(), vec4i(value), vec4u(0, 1, 2, 3) == vec4u(channel));
}

fn beginning(index: u32, end_before: u32) -> u32 {
  let own = pieces[index].start * 8;
  return select(max(own, end_before), own, pieces[index].first == index);
}

fn stored_end_before(index: u32) -> u32 {
  return atomicLoad(&readings[max(index, 1) - 1].ended);
}

// Returns the place where it ends.
fn read_piece(index: u32, begin: u32) -> u32 {
  let stop = pieces[index].stop;
  var block_in_unit = begin & 7;
  var channel = channel_of(block_in_unit);
  var sums = vec4i();
  seek(begin >> 3);
  while passed > 0 || position < stop {
    let is_mean = passed == 0;
    sums += only_in(channel, next_value(channel) * i32(is_mean));
    if passed >= 64 {
      passed = 0;
      sums.w++;
      block_in_unit = next_in_unit(block_in_unit);
      channel = channel_of(block_in_unit);
    }
  }
  readings[index].began = begin + 1;
  readings[index].totals = sums;
  return position * 8 + block_in_unit;
}

// Settles the pieces of each workgroup among themselves. The next dispatch carries that across.
@compute @workgroup_size(LANES)
fn settle(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  let index = id.x;
  var end_before = stored_end_before(index);
  var end = atomicLoad(&readings[index].ended);
  for (var attempt = 1u; attempt <= LANES; attempt++) {
    let begin = beginning(index, end_before);
    if pieces[index].stop > 0 && readings[index].began != begin + 1 {
      end = read_piece(index, begin);
      atomicStore(&last_change, attempt);
    }
    ends[lane] = end;
    workgroupBarrier();
    if lane == 0 {
      goes_on = u32(atomicLoad(&last_change) == attempt);
    } else {
      end_before = ends[lane - 1];
    }
    if workgroupUniformLoad(&goes_on) == 0 {
      break;
    }
  }
  atomicStore(&readings[index].ended, end);
  for (var total = 0u; total < 4; total++) {
    totals[total * arrayLength(&pieces) + index] = readings[index].totals[total];
  }
}

// The sums up to and with a piece.
fn totals_through(index: u32) -> vec4i {
  let at = vec4u(0, 1, 2, 3) * arrayLength(&pieces) + index;
  return vec4i(totals[at.x], totals[at.y], totals[at.z], totals[at.w]);
}

fn totals_before(index: u32) -> vec4i {
  return totals_through(index) - readings[index].totals;
}

// Writes the index, and checks all that libjpeg would complain of.
@compute @workgroup_size(LANES)
fn index_blocks(@builtin(global_invocation_id) id: vec3u) {
  let index = id.x;
  let piece = pieces[index];
  if piece.stop == 0 {
    return;
  }
  let begin = beginning(index, stored_end_before(index));
  if readings[index].began != begin + 1 {
    atomicOr(&verdict, UNSETTLED);
    return;
  }

  var means = totals_before(index) - totals_before(piece.first);
  var block = piece.interval * picture.blocks_in_interval + u32(means.w);
  let end_block = min((piece.interval + 1) * picture.blocks_in_interval, picture.blocks);
  var block_in_unit = begin & 7;
  var energy = 0.0;
  seek(begin >> 3);
  while passed > 0 || (position < piece.stop && block < end_block) {
    let channel = channel_of(block_in_unit);
    let first_bit = position;
    var value = next_value(channel);
    if passed == 1 {
      means += only_in(channel, value);
      value = means[channel];
      pool[place(picture.index_start + block * 2)] = first_bit;
      pool[place(picture.index_start + block * 2 + 1)] = bitcast<u32>(value);
    }
    let coefficient = f32(value) * f32(picture.steps[channel * 64 + min(passed, 64) - 1]);
    energy += coefficient * coefficient;
    if passed >= 64 {
      damaged |= energy > MAX_ENERGY;
      energy = 0;
      passed = 0;
      block++;
      block_in_unit = next_in_unit(block_in_unit);
    }
  }

  // There is always a blank piece after the last.
  let next = pieces[index + 1];
  let is_last = next.stop == 0 || next.first != piece.first;
  let fills_interval = block == end_block && position <= piece.stop && position + 8 > piece.stop;
  if damaged || select(position < piece.stop, !fills_interval, is_last) {
    atomicOr(&verdict, DAMAGED);
  }
}
