// The two axes' differences, each counting for more where it is smoother, and their weight.

fn pixel(at: vec2i) -> vec4f {
  let rough = roughness(at).xy + 1e-4;
  let weights = 1 / (rough * rough * rough);
  let both = differences(at);
  return vec4f(both.xy * weights.x + both.zw * weights.y, weights.x + weights.y, 0);
}
