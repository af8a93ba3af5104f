fn pixel(at: vec2i) -> vec4f {
  let within = at - params.origin;
  let beyond = any(within < vec2i(0)) || any(within >= spot_size());
  return source_over(select(spot(within), vec4f(0), beyond), below(at));
}
