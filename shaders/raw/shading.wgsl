// Evens out the sensor's response by the file's own map of gains.

fn gain_at(point: vec2i) -> vec3f {
  let entry = (point.y * params.points.x + point.x) * 3;
  return vec3f(gains(entry), gains(entry + 1), gains(entry + 2));
}

fn pixel(at: vec2i) -> vec4f {
  let position = (vec2f(site_of(at)) + 0.5) / params.area_size * vec2f(params.points - 1);
  let first = clamp(vec2i(position), vec2i(0), params.points - 2);
  let past = position - vec2f(first);
  let above = mix(gain_at(first), gain_at(first + vec2i(1, 0)), past.x);
  let below = mix(gain_at(first + vec2i(0, 1)), gain_at(first + 1), past.x);
  return source(at) * vec4f(mix(above, below, past.y), 1);
}
