// Counts red, green, blue and luma. Each workgroup counts a block of the picture in memory of its
// own, then adds what it found to the totals. Binning is in integers, so every adapter agrees.

@group(1) @binding(0) var<storage, read_write> totals: array<atomic<u32>>;

// Starts at zero. Where it is not used, invocations add to the totals directly.
var<workgroup> partial: array<atomic<u32>, 4 * PARTIAL_BINS>;

const HAS_PARTIAL = PARTIAL_BINS == BINS;
const COLUMNS = 4;

fn add(channel: u32, level: u32) {
  let counter = channel * BINS + select((level * BINS) >> BITS, level, BINS == 1 << BITS);
  if HAS_PARTIAL {
    atomicAdd(&partial[counter], 1);
  } else {
    atomicAdd(&totals[counter], 1);
  }
}

fn count(level: vec3u, visible: bool, inside: bool) {
  if inside && (visible || !VISIBLE_ONLY) {
    add(0, level.r);
    add(1, level.g);
    add(2, level.b);
    add(3, (dot(level, vec3u(2126, 7152, 722)) + 5000) / 10000);
  }
}

fn count_word(word: u32, inside: bool) {
  count((vec3u(word) >> vec3u(0, 8, 16)) & vec3u(0xff), word > 0xffffff, inside);
}

fn count_words(words: vec4u, inside: vec4<bool>) {
  count_word(words.x, inside.x);
  count_word(words.y, inside.y);
  count_word(words.z, inside.z);
  count_word(words.w, inside.w);
}

fn count_color(color: vec4f, inside: bool) {
  count(to_levels(color, (1 << BITS) - 1).rgb, color.a > 0, inside);
}

fn count_block(start: vec2i, end_y: i32) {
  let columns = start.x + vec4i(0, 1, 2, 3) - region().x;
  let inside = vec4u(columns) < vec4u(u32(region().z));
  if BITS == 8 {
    // The next row is on its way from memory while this one is counted.
    var next = source_packed(start);
    for (var y = start.y; y < end_y; y++) {
      let words = next;
      if y + 1 < end_y {
        next = source_packed(vec2i(start.x, y + 1));
      }
      count_words(words, inside);
    }
  } else {
    for (var y = start.y; y < end_y; y++) {
      let four = source_four(vec2i(start.x, y));
      count_color(four[0], inside.x);
      count_color(four[1], inside.y);
      count_color(four[2], inside.z);
      count_color(four[3], inside.w);
    }
  }
}

@compute @workgroup_size(GROUP_WIDTH, GROUP_HEIGHT)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  let block = vec2i(COLUMNS, ROWS);
  let start = vec2i(region().x & -COLUMNS, region().y) + vec2i(id.xy) * block;
  let end = min(start + block, region().xy + region().zw);
  if all(start < end) {
    count_block(start, end.y);
  }
  if HAS_PARTIAL {
    // Every invocation arrives here, so the partial counts are whole before any is read.
    workgroupBarrier();
    for (var counter = lane; counter < 4 * BINS; counter += GROUP_WIDTH * GROUP_HEIGHT) {
      let found = atomicLoad(&partial[counter]);
      if found > 0 {
        atomicAdd(&totals[counter], found);
      }
    }
  }
}
