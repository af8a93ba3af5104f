// Reading pictures from the tile pool. The pool is addressed in units of 16 bytes:
// four 8-bit pixels, two 16-bit pixels or one float pixel.

@group(0) @binding(0) var<storage, read_write> pool: array<vec4u>;
// Page tables, the kernels' tables and the list of jobs.
@group(0) @binding(1) var<storage, read> words: array<u32>;
// Copied to slot_0, slot_1... once by each invocation: SwiftShader pays for every load.
@group(0) @binding(2) var<uniform> slots: array<vec4i, SLOT_COUNT>;

const TILE_SHIFT = countTrailingZeros(u32(TILE_SIZE));

// The part of the picture that this dispatch of a scan covers: x, y, width, height.
fn region() -> vec4i {
  // Keeps the bindings in the layout of a scan that reads nothing from tiles.
  _ = &pool;
  _ = &words;
  return slot_0;
}

// `leaf` is (where the page table would hold tile 0,0; its row length).
// A tile is 2^depth times shorter than it is wide, and a unit holds 4 / 2^depth pixels.
fn unit_of(leaf: vec4i, at: vec2i, depth: u32) -> u32 {
  // Rows and columns are kept apart, so that a filter's reads can share the work on them.
  let page = words[(leaf.x + (at.y >> (TILE_SHIFT - depth)) * leaf.y) + (at.x >> TILE_SHIFT)];
  let row = (at.y & ((TILE_SIZE - 1) >> depth)) * (TILE_SIZE >> (2 - depth));
  return page + u32(row + ((at.x & (TILE_SIZE - 1)) >> (2 - depth)));
}

// As saturate, whose care for NaN is slow on SwiftShader. NaN still becomes 0.
fn limit(color: vec4f) -> vec4f {
  if SOFTWARE {
    return select(vec4f(0), select(vec4f(1), color, color < vec4f(1)), color > vec4f(0));
  } else {
    return saturate(color);
  }
}

// Adding 2^23 leaves the nearest whole number in the low bits, which is quicker than a conversion.
// `top` is one step of f32 above the top level, so that ties round up on every driver.
fn to_levels(color: vec4f, top: f32) -> vec4u {
  return bitcast<vec4u>(limit(color) * top + 0x1p23) & vec4u(0xffff);
}

fn unpack_u8(word: u32) -> vec4f {
  if SOFTWARE {
    // SwiftShader shifts one lane at a time, and converts only signed integers quickly.
    let bytes = vec4i(i32(word)) & vec4i(0xff, 0xff00, 0xff0000, 0);
    return vec4f(vec4i(bytes.rgb, i32(word >> 24))) * (vec4f(1, 0x1p-8, 0x1p-16, 1) / 255);
  } else {
    // Put in the low bits of 2^23, a byte becomes a float sooner than by conversion.
    // Without abs, a driver merges the 2^23 into the kernel's own sums and loses their precision.
    let bytes = (vec4u(word) >> vec4u(0, 8, 16, 24)) & vec4u(0xff);
    return abs(bitcast<vec4f>(bytes | vec4u(0x4b000000)) - 0x1p23) * (1.0 / 255);
  }
}

fn unpack_u16(pair: vec2u) -> vec4f {
  return vec4f(unpack2x16unorm(pair.x), unpack2x16unorm(pair.y));
}

fn pack_u8(color: vec4f) -> u32 {
  let level = to_levels(color, 255.00002) * vec4u(1, 0x100, 0x10000, 0x1000000);
  return level.r | level.g | level.b | level.a;
}

fn pack_u16(color: vec4f) -> vec2u {
  let level = to_levels(color, 65535.004);
  return level.rb | (level.ga * 0x10000);
}

fn limit_alpha(color: vec4f) -> vec4f {
  return vec4f(color.rgb, saturate(color.a));
}

// Far above white, yet low enough that no curve or exposure takes it to infinity.
fn limit_light(color: vec4f) -> vec4f {
  const TOP = vec4f(vec3f(0x1p20), 1);
  return select(vec4f(0), select(TOP, color, color < TOP), color > vec4f(0));
}

fn clamp_to_size(at: vec2i, size: vec2i) -> vec2i {
  return vec2i(clamp(at.x, 0, size.x - 1), clamp(at.y, 0, size.y - 1));
}

fn load_u8(leaf: vec4i, at: vec2i) -> vec4f {
  return unpack_u8(pool[unit_of(leaf, at, 0)][at.x & 3]);
}

// Four 8-bit pixels from a multiple of four, or their mirror images.
fn load_unit(leaf: vec4i, at: vec2i, size: vec2i, mirror: vec2<bool>) -> vec4u {
  let unit = pool[unit_of(leaf, select(at, size - 1 - at, mirror), 0)];
  return select(unit, unit.wzyx, mirror.x);
}

fn load_u16(leaf: vec4i, at: vec2i) -> vec4f {
  let unit = unit_of(leaf, at, 1);
  let first = (at.x & 1) * 2;
  return unpack_u16(vec2u(pool[unit][first], pool[unit][first + 1]));
}

fn load_f32(leaf: vec4i, at: vec2i) -> vec4f {
  return bitcast<vec4f>(pool[unit_of(leaf, at, 2)]);
}
