// How much of each pixel is inside the source, which stands params.margin in from each edge.

fn pixel(at: vec2i) -> vec4f {
  let within = at - params.margin;
  if any(within < vec2i(0)) || any(within >= source_size()) {
    return vec4f(0);
  }
  return vec4f(saturate(source(within).a));
}
