// Counts up to the number that it is given, in a way that a compiler cannot shorten.

@group(0) @binding(0) var<storage, read_write> count: atomic<u32>;

@compute @workgroup_size(1)
fn main() {
  let wanted = atomicExchange(&count, 0);
  for (var turn = 0u; turn < wanted; turn++) {
    atomicAdd(&count, 1);
  }
}
