// Clears the backdrop, and softens and cleans the rim of what is left.

// A pixel on the rim is a mix of the backdrop and the subject. The subject's own colour is taken to
// be the one nearby that is least like the backdrop, which says how much of the pixel is subject.
fn unmixed(at: vec2i, color: vec4f) -> vec4f {
  var subject = color.rgb - params.backdrop;
  for (var y = -params.search; y <= params.search; y++) {
    for (var x = -params.search; x <= params.search; x++) {
      let near = source(at + vec2i(x, y));
      let apart = near.rgb - params.backdrop;
      subject = select(subject, apart, near.a > 0 && dot(apart, apart) > dot(subject, subject) + 1e-6);
    }
  }
  let own = color.rgb - params.backdrop;
  let cover = clamp(length(own) / max(length(subject), 1e-6), 1e-6, 1);
  // Dividing by a low cover magnifies noise, so there the neighbour's colour is trusted more.
  return vec4f(params.backdrop + mix(subject, own / cover, cover), color.a * cover);
}

fn pixel(at: vec2i) -> vec4f {
  var color = source(at);
  let squared = squared_distance(at).r;
  if squared > 0 && squared < params.fringe_squared {
    color = unmixed(at, color);
  }
  return thinned(color, smoothstep(0, params.feather + 1, sqrt(squared)));
}
