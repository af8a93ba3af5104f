// A smooth outline through the cells, each of which is params.side pixels across.

fn pixel(at: vec2i) -> vec4f {
  let place = (vec2f(at) + 0.5) / params.side - 0.5;
  let first = vec2i(floor(place));
  let above = mix(cells(first).r, cells(first + vec2i(1, 0)).r, fract(place.x));
  let below = mix(cells(first + vec2i(0, 1)).r, cells(first + 1).r, fract(place.x));
  return vec4f(vec3f(saturate((mix(above, below, fract(place.y)) - 0.5) * max(params.side / 2, 1) + 0.5)), 1);
}
