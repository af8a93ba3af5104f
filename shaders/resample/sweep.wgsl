// What the two sweeps share. A filter is given as polynomials, so that no weight is loaded from
// memory: cubics that reach two pixels each way, or ones of degree nine that reach three.
//
// A position is a whole part and a remainder out of params.period, which is exact on any side.

const STEP = select(vec2i(0, 1), vec2i(1, 0), HORIZONTAL);

var<private> input_index: i32;
var<private> remainder: i32;

// The weights at the three pixels before the position and the three after, nearest first.
struct Weights {
  before: vec3f,
  after: vec3f,
}

fn weights(scale: f32) -> Weights {
  let u = f32(remainder) * params.phase_scale - 1;
  let v = u * u;
  var even = params.c2;
  var odd = params.c3;
  if REACH == 3 {
    even += v * (params.c4 + v * (params.c6 + v * params.c8));
    odd += v * (params.c5 + v * (params.c7 + v * params.c9));
  }
  even = params.c0 + v * even;
  odd = u * (params.c1 + v * odd);
  return Weights((even + odd) * scale, (even - odd) * scale);
}

fn find_start(at: vec2i) {
  input_index = starts(dot(at, STEP));
  remainder = remainders(dot(at, STEP));
}

fn read_input(at: vec2i, index: i32) -> Light {
  return light_at(select(vec2i(at.x, index), vec2i(index, at.y), HORIZONTAL));
}
