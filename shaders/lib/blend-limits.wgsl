// The table has four edges for each of grey, red, green and blue: first the layer's own, then those for what is below.
fn within_ranges(first: i32, color: vec3f) -> f32 {
  let levels = vec4f(dot(saturate(color), vec3f(0.299, 0.59, 0.111)), saturate(color)) * 255;
  var share = 1.;
  for (var channel = 0; channel < 4; channel++) {
    let at = first + channel * 4;
    let rising = saturate((levels[channel] - edges(at) + 1) / (edges(at + 1) - edges(at) + 1));
    let falling = saturate((edges(at + 3) - levels[channel] + 1) / (edges(at + 3) - edges(at + 2) + 1));
    // Edges that have crossed leave out what is between them.
    share *= select(min(rising, falling), max(rising, falling), edges(at) > edges(at + 3));
  }
  return share;
}

fn blend_if(own: vec3f, below: vec4f) -> f32 {
  return within_ranges(0, own) * mix(1, within_ranges(16, below.rgb), below.a);
}

fn unskipped(changed: vec3f, below: vec4f) -> vec3f {
  return select(changed, select(vec3f(1), below.rgb, below.a > 0), params.skips > vec3f(0));
}
