fn pixel(at: vec2i) -> vec4f {
  let under = backdrop(at);
  let within = at - params.origin;
  let covered = all(vec2u(within) < vec2u(source_size()));
  if REPLACE {
    // With no branch between them, a GPU waits for the reads of a whole unit together.
    return select(under, source(within), covered);
  } else {
    if !covered {
      return under;
    }
    let color = source(within);
    return source_over(vec4f(color.rgb, color.a * params.opacity), under);
  }
}
