// The highest value of a mask at some offsets, or with a sign of -1 the lowest.

fn pixel(at: vec2i) -> vec4f {
  var extreme = -2.0;
  var index = 0;
  loop {
    extreme = max(extreme, params.sign * mask(at + vec2i(offsets(index), offsets(index + 1))).r);
    index += 2;
    continuing { break if index >= params.count; }
  }
  return vec4f(vec3f(params.sign * extreme), 1);
}
