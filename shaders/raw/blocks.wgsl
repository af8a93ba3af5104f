// Between a picture and its overlapping blocks. See blocks.ts.

const BLOCK = vec2i(BLOCK_WIDTH, BLOCK_HEIGHT);

fn out_of_blocks(at: vec2i) -> vec2i {
  return at - (2 * (at / BLOCK) + 1) * RIM;
}

fn into_blocks(at: vec2i) -> vec2i {
  return at + (2 * (at / (BLOCK - 2 * RIM)) + 1) * RIM;
}
