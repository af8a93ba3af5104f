// A file's first bit is the highest of its first byte, and memory has that byte lowest in a word.
fn reverse_bytes(word: u32) -> u32 {
  let pairs = ((word & 0x00ff00ff) << 8) | ((word >> 8) & 0x00ff00ff);
  return (pairs << 16) | (pairs >> 16);
}
