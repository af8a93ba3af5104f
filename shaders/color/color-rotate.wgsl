fn pixel(at: vec2i) -> vec4f {
  let color = source(at);
  let turned = select(color.brga, color.gbra, TWICE);
  if DIAMOND {
    return select(color, turned, distances(at.x) < half_widths(at.y));
  } else {
    return turned;
  }
}
