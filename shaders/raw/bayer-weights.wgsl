// The smoother an arm is, the more it counts.

fn pixel(at: vec2i) -> vec4f {
  let rough = 1e-3 + arm_sums(
    roughness(at - 2 * ALONG), roughness(at - ALONG), roughness(at), roughness(at + ALONG), roughness(at + 2 * ALONG),
    1, vec4f(1),
  );
  return 1 / (rough * rough);
}
