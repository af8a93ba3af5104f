// The arms' mean differences, weighted and summed for red and for blue, and then their weights.

fn pixel(at: vec2i) -> vec4f {
  let means = arm_sums(
    differences(at - 2 * ALONG), differences(at - ALONG), differences(at), differences(at + ALONG), differences(at + 2 * ALONG),
    0.3, vec4f(0.3, 0.2, 0.13, 0.07),
  );
  let shares = weights(at);
  let weighted = shares * means;
  return vec4f(weighted.xz + weighted.yw, shares.xz + shares.yw);
}
