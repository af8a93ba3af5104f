// Huffman coding of the coefficients in the pages, a block to an invocation. The same walk runs
// three times: to count the symbols, to measure each block, and to write it where it belongs.

// Symbols are numbered through the four tables: means and the rest of luma, then of chroma.
const SYMBOLS = 1024u;

struct Coding {
  blocks: u32,
  blocks_in_unit: u32,
  // Each symbol's length times 65536 plus its code.
  codes: array<u32, SYMBOLS>,
}

@group(0) @binding(2) var<storage, read> coding: Coding;
// The count of each symbol, or the length of each block, or the bits.
@group(0) @binding(3) var<storage, read_write> result: array<atomic<u32>>;
@group(0) @binding(4) var<storage, read> block_ends: array<u32>;

const LANES = 128u;
const COUNT = 0u;
const MEASURE = 1u;
const WRITE = 2u;
const SIXTEEN_ZEROS = 0xf0u;
const END_OF_BLOCK = 0u;

var<workgroup> partial: array<atomic<u32>, SYMBOLS>;

var<private> position: u32;
// The bits of the word that `position` is in.
var<private> pending: u32;

fn put(task: u32, symbol: u32, size: u32, extra: u32) {
  if task == COUNT {
    atomicAdd(&partial[symbol], 1);
    return;
  }
  let code = coding.codes[symbol];
  let length = (code >> 16) + size;
  if task == WRITE {
    let bits = (((code & 0xffff) << size) | extra) << (32 - length);
    let used = position & 31;
    pending |= bits >> used;
    if used + length >= 32 {
      // Neighbouring blocks share a word.
      atomicOr(&result[position >> 5], reverse_bytes(pending));
      pending = (bits << 1) << (31 - used);
    }
  }
  position += length;
}

fn put_value(task: u32, symbol: u32, value: i32) {
  let size = 32 - countLeadingZeros(u32(abs(value)));
  put(task, symbol + size, size, bitcast<u32>(value + (value >> 31)) & ((1u << size) - 1));
}

fn pair_in(block: u32, index: u32) -> vec2i {
  let word = bitcast<i32>(pool[place(block * 32 + index)]);
  return vec2i(word << 16, word) >> vec2u(16);
}

fn walk(task: u32, block: u32) {
  let block_in_unit = block % coding.blocks_in_unit;
  let is_chroma = block_in_unit + 2 >= coding.blocks_in_unit;
  let means = select(0u, 512u, is_chroma);
  let others = means + 256;
  // How far back the last block of the same channel is.
  let back = select(select(1u, 3u, block_in_unit == 0), coding.blocks_in_unit, is_chroma);
  let mean_before = select(0, pair_in(max(block, back) - back, 0).x, block >= back);
  var pair = pair_in(block, 0);
  put_value(task, means, pair.x - mean_before);

  var zeros = 0u;
  for (var at = 1u; at < 64; at++) {
    if (at & 1) == 0 {
      pair = pair_in(block, at >> 1);
    }
    let value = select(pair.x, pair.y, (at & 1) == 1);
    if value == 0 {
      zeros++;
      continue;
    }
    for (; zeros >= 16; zeros -= 16) {
      put(task, others + SIXTEEN_ZEROS, 0, 0);
    }
    put_value(task, others + zeros * 16, value);
    zeros = 0;
  }
  if zeros > 0 {
    put(task, others + END_OF_BLOCK, 0, 0);
  }
}

@compute @workgroup_size(LANES)
fn count_symbols(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  if id.x < coding.blocks {
    walk(COUNT, id.x);
  }
  workgroupBarrier();
  for (var symbol = lane; symbol < SYMBOLS; symbol += LANES) {
    let found = atomicLoad(&partial[symbol]);
    if found > 0 {
      atomicAdd(&result[symbol], found);
    }
  }
}

@compute @workgroup_size(LANES)
fn measure_blocks(@builtin(global_invocation_id) id: vec3u) {
  if id.x < coding.blocks {
    walk(MEASURE, id.x);
    atomicStore(&result[id.x], position);
  }
}

@compute @workgroup_size(LANES)
fn write_blocks(@builtin(global_invocation_id) id: vec3u) {
  if id.x < coding.blocks {
    position = select(0, block_ends[max(id.x, 1) - 1], id.x > 0);
    walk(WRITE, id.x);
    atomicOr(&result[position >> 5], reverse_bytes(pending));
  }
}
