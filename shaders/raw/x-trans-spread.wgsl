// A sum along one axis: of five pixels evenly, or of three with most from the middle.

const STEP = select(vec2i(0, 1), vec2i(1, 0), HORIZONTAL);

fn pixel(at: vec2i) -> vec4f {
  let near = source(at - STEP) + source(at + STEP);
  if REACH == 1 {
    return (2 * source(at) + near) / 4;
  } else {
    return (source(at) + near + source(at - 2 * STEP) + source(at + 2 * STEP)) / 5;
  }
}
