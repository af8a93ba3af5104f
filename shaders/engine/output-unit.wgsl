// Makes and packs the pixels of one unit. Those past the end of a row repeat its last position.

fn packed_u8(at: vec2i, offset: i32, last_x: i32) -> u32 {
  return pack_u8(output_pixel(vec2i(min(at.x + offset, last_x), at.y)));
}

fn output_unit(at: vec2i, last_x: i32) -> vec4u {
  start_unit(at);
  if PIXELS_PER_UNIT == 1 {
    return bitcast<vec4u>(output_pixel(at));
  } else if PIXELS_PER_UNIT == 4 && UNROLLED {
    return vec4u(pack_u8(output_pixel(at)), packed_u8(at, 1, last_x), packed_u8(at, 2, last_x), packed_u8(at, 3, last_x));
  } else {
    var unit = vec4u();
    var i = 0;
    loop {
      if PIXELS_PER_UNIT == 4 {
        unit = vec4u(unit.yzw, packed_u8(at, i, last_x));
      } else {
        unit = vec4u(unit.zw, pack_u16(output_pixel(vec2i(min(at.x + i, last_x), at.y))));
      }
      i++;
      continuing { break if i == PIXELS_PER_UNIT; }
    }
    return unit;
  }
}
