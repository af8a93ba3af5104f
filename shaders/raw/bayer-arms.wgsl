// From a cell's red site and from its blue one, an arm of five sites reaches each way along the axis.
// Each arm's mean difference counts for more where it is smoother. This gives the weighted sums for
// red and blue, and then their weights.

// In the order red back, red on, blue back, blue on.
fn arm_sums(a: vec4f, b: vec4f, c: vec4f, d: vec4f, e: vec4f, own: f32, others: vec4f) -> vec4f {
  return own * c.xxww + vec4f(
    dot(others, vec4f(b.yx, a.yx)),
    dot(others, vec4f(c.y, d.xy, e.x)),
    dot(others, vec4f(c.z, b.wz, a.w)),
    dot(others, vec4f(d.zw, e.zw)),
  );
}

fn pixel(at: vec2i) -> vec4f {
  let rough = 1e-3 + arm_sums(
    roughness(at - 2 * ALONG), roughness(at - ALONG), roughness(at), roughness(at + ALONG), roughness(at + 2 * ALONG),
    1, vec4f(1),
  );
  let means = arm_sums(
    differences(at - 2 * ALONG), differences(at - ALONG), differences(at), differences(at + ALONG), differences(at + 2 * ALONG),
    0.3, vec4f(0.3, 0.2, 0.13, 0.07),
  );
  let weights = 1 / (rough * rough);
  let weighted = weights * means;
  return vec4f(weighted.xz + weighted.yw, weights.xz + weights.yw);
}
