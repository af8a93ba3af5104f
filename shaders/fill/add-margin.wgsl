// The hole with a margin, whose outer part fades. `blurred` is its hard shape, from params.origin on.

fn pixel(at: vec2i) -> vec4f {
  let within = at - params.origin;
  let near = f32(all(within >= vec2i(0)) && all(within < blurred_size())) * blurred(within).r;
  return vec4f(vec3f(max(hole(at).r, smoothstep(0.005, 0.06, near))), 1);
}
