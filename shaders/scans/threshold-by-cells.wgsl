fn pixel(at: vec2i) -> vec4f {
  let place = (vec2f(at) + 0.5) / params.cell - 0.5;
  let first = vec2i(floor(place));
  let above = mix(levels(first).r, levels(first + vec2i(1, 0)).r, fract(place.x));
  let below = mix(levels(first + vec2i(0, 1)).r, levels(first + 1).r, fract(place.x));
  let color = source(at);
  return vec4f(vec3f(step(mix(above, below, fract(place.y)) - 1e-4, luma(color.rgb))), color.a);
}
