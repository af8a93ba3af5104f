fn weighted(place: vec2i) -> vec4f {
  let color = tile((place % tile_size() + tile_size()) % tile_size());
  return vec4f(color.rgb * color.a, color.a);
}

fn pixel(at: vec2i) -> vec4f {
  let point = vec3f(vec2f(at), 1);
  let position = vec2f(dot(params.across, point), dot(params.down, point));
  let first = vec2i(floor(position));
  let along = fract(position);
  let upper = mix(weighted(first), weighted(first + vec2i(1, 0)), along.x);
  let lower = mix(weighted(first + vec2i(0, 1)), weighted(first + 1), along.x);
  let sum = mix(upper, lower, along.y);
  return vec4f(sum.rgb / max(sum.a, 1e-9), sum.a);
}
