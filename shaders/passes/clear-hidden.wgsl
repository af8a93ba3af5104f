// Zeroes the pixels that a file of BITS bits will not show.

fn written_alpha(color: vec4f) -> f32 {
  if BITS == 8 {
    return unpack_u8(pack_u8(color)).a;
  } else if BITS == 16 {
    return unpack_u16(pack_u16(color)).a;
  } else {
    return color.a;
  }
}

fn pixel(at: vec2i) -> vec4f {
  let color = source(at);
  let kept = (written_alpha(color) > params.cutoff) | (IS_SOURCE & (color.a == 0));
  return select(vec4f(0), color, kept);
}
