// Where the middle of a pixel is, in the shape's own units.
fn in_shape(at: vec2i) -> vec2f {
  let point = vec3f(vec2f(at) + 0.5, 1);
  return vec2f(dot(params.across, point), dot(params.down, point)) / max(dot(params.depth, point), 1e-6);
}
