// Evens the covers out among neighbours of like colour. Where none can be trusted, the mask stays.

fn pixel(at: vec2i) -> vec4f {
  let own = classes(at);
  let before = mask(at).r;
  if own.a != 0.5 {
    return vec4f(vec3f(own.a), 1);
  }
  var sum = vec3f(0);
  var offset = vec2i(-REACH);
  loop {
    let apart = classes(at + offset).rgb - own.rgb;
    let alike = exp(-dot(apart, apart) * 400);
    let near = covers(at + offset);
    sum += alike * vec3f(near.r * near.g, near.g, 1);
    offset = select(offset + vec2i(1, 0), vec2i(-REACH, offset.y + 1), offset.x == REACH);
    continuing { break if offset.y > REACH; }
  }
  let cover = mix(before, sum.x / max(sum.y, 1e-9), smoothstep(0.1, 0.5, sum.y / sum.z));
  // Noise would otherwise leave a veil on each side.
  return vec4f(vec3f(saturate((cover - 0.04) / 0.92)), 1);
}
