// Takes each colour from where the lens put it, and gives back the light that it lost.

// The scales of red, green and blue less 1, and the gain, at a distance from the centre.
fn correction_at(distance: f32) -> vec4f {
  let position = min(distance * params.samples_per_pixel, SAMPLES - 1);
  let first = min(i32(position), SAMPLES - 2);
  return mix(sample(first * 4), sample(first * 4 + 4), position - f32(first));
}

fn sample(entry: i32) -> vec4f {
  return vec4f(samples(entry), samples(entry + 1), samples(entry + 2), samples(entry + 3));
}

// Catmull-Rom.
fn tap_weights(t: f32) -> vec4f {
  let cubic = vec4f(-0.5, 1.5, -1.5, 0.5) * t + vec4f(1, -2.5, 2, -0.5);
  return (cubic * t + vec4f(-0.5, 0, 0.5, 0)) * t + vec4f(0, 1, 0, 0);
}

fn row(first: vec2i, weights: vec4f) -> vec4f {
  return mat4x4f(source(first), source(first + vec2i(1, 0)), source(first + vec2i(2, 0)), source(first + vec2i(3, 0))) * weights;
}

fn moved_by(at: vec2i, travel: vec2f) -> vec4f {
  let whole = floor(travel);
  let first = at + vec2i(whole) - 1;
  let across = tap_weights(travel.x - whole.x);
  let rows = mat4x4f(row(first, across), row(first + vec2i(0, 1), across), row(first + vec2i(0, 2), across), row(first + vec2i(0, 3), across));
  return rows * tap_weights(travel.y - whole.y);
}

fn pixel(at: vec2i) -> vec4f {
  let outward = vec2f(at) + 0.5 - params.centre;
  let correction = correction_at(length(outward));
  var light: vec4f;
  if MOVES {
    light = moved_by(at, outward * correction.g);
  } else {
    light = source(at);
  }
  if FRINGES {
    light.r = moved_by(at, outward * correction.r).r;
    light.b = moved_by(at, outward * correction.b).b;
  }
  return light * vec4f(vec3f(correction.a), 1);
}
