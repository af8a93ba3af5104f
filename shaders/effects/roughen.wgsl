// Noise that leaves clear pixels clear.

fn pixel(at: vec2i) -> vec4f {
  let amount = source(at).r;
  return vec4f(saturate(amount + (2 * speckle(at) - 1) * params.noise * min(2 * amount, 1)));
}
