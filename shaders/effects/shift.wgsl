// Reads from params.whole and params.part away. Only previews have a part.

fn pixel(at: vec2i) -> vec4f {
  let first = at + params.whole;
  let upper = mix(source(first).r, source(first + vec2i(1, 0)).r, params.part.x);
  let lower = mix(source(first + vec2i(0, 1)).r, source(first + 1).r, params.part.x);
  return vec4f(mix(upper, lower, params.part.y));
}
