// Reads a scan's coefficients from any bit on. The scan's words come first in the pages.

const QUICK_BITS = 10u;

struct HuffmanTable {
  // By the next bits: the code's length times 256 plus its symbol, or 0 for a longer code.
  quick: array<u32, 1u << QUICK_BITS>,
  // By length: one more than the last code, and what takes a code to its place in `symbols`.
  limits: array<u32, 17>,
  offsets: array<u32, 17>,
  symbols: array<u32, 256>,
}

struct Picture {
  size: vec2u,
  // A unit has so many blocks of luma across and down, and then one of each other channel.
  sampling: vec2u,
  units_across: u32,
  blocks_in_unit: u32,
  blocks_in_interval: u32,
  blocks: u32,
  // Where the index is in the pages. For each block it has the first bit and the mean.
  index_start: u32,
  // Where each coefficient belongs, and its step in each channel, in the order of the file.
  zigzag: array<u32, 64>,
  steps: array<i32, 192>,
  // Of each channel: for the mean, then for the other coefficients.
  tables: array<HuffmanTable, 6>,
}

@group(0) @binding(2) var<storage, read> picture: Picture;

var<private> position: u32;
// The word that `position` is in, and the next.
var<private> held: vec2u;
// How many of the block's coefficients have been passed. From 64 on, it is finished.
var<private> passed: u32;
var<private> damaged: bool;

fn channel_of(block_in_unit: u32) -> u32 {
  let luma = picture.sampling.x * picture.sampling.y;
  return max(block_in_unit + 1, luma) - luma;
}

fn scan_word(index: u32) -> u32 {
  return reverse_bytes(pool[place(index)]);
}

fn seek(bit: u32) {
  position = bit;
  held = vec2u(scan_word(bit >> 5), scan_word((bit >> 5) + 1));
  passed = 0;
}

fn look_up(table: u32, bits: u32) -> u32 {
  let quick = picture.tables[table].quick[bits >> (32 - QUICK_BITS)];
  if quick != 0 {
    return quick;
  }
  for (var length = QUICK_BITS + 1; length <= 16; length++) {
    let code = bits >> (32 - length);
    if code < picture.tables[table].limits[length] {
      return (length << 8) | picture.tables[table].symbols[code + picture.tables[table].offsets[length]];
    }
  }
  damaged = true;
  return 1 << 8;
}

// The next coefficient, which is number `passed - 1`. Whatever the bits are, both `position` and
// `passed` grow, and that bounds every loop over a scan.
fn next_value(channel: u32) -> i32 {
  let used = position & 31;
  let bits = (held.x << used) | ((held.y >> 1) >> (31 - used));
  let found = look_up(channel * 2 + min(passed, 1), bits);
  let length = found >> 8;
  let zeros = (found >> 4) & 15;
  let size = found & 15;

  position += length + size;
  if used + length + size >= 32 {
    held = vec2u(held.y, scan_word((position >> 5) + 1));
  }
  let ends_block = passed > 0 && size == 0 && zeros != 15;
  passed = select(passed + zeros + 1, 64, ends_block);
  damaged |= passed > 64;

  let value = i32(((bits << length) >> 1) >> (31 - size));
  let range = 1i << size;
  return select(value, value + 1 - range, value < (range >> 1));
}
