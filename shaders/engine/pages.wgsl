// Words that are kept in pages of the tile pool. See shared/engine/pages.ts.

struct PageTable {
  shift: u32,
  starts: array<u32>,
}

@group(0) @binding(0) var<storage, read_write> pool: array<u32>;
@group(0) @binding(1) var<storage, read> pages: PageTable;

fn place(word: u32) -> u32 {
  return pages.starts[word >> pages.shift] + (word & ((1u << pages.shift) - 1));
}
