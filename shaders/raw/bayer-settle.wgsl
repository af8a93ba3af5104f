// In fine texture a difference is surer as the mean of its neighbours'. It keeps its own where they
// differ by more than the roughness explains, which is at the edge of a colour.

const EDGE_SENSITIVITY = 40;

fn pixel(at: vec2i) -> vec4f {
  let left = own(at - vec2i(1, 0)).xy;
  let right = own(at + vec2i(1, 0)).xy;
  let above = own(at - vec2i(0, 1)).xy;
  let below = own(at + vec2i(0, 1)).xy;
  let sideways = across(at);
  let upward = down(at);
  let total = sideways.xz + sideways.yw + upward.xz + upward.yw;
  let mean = (sideways.xz * left + sideways.yw * right + upward.xz * above + upward.yw * below) / total;
  let change = abs(left - right) + abs(above - below);
  return vec4f(mix(own(at).xy, mean, 1 / (1 + EDGE_SENSITIVITY * change * change * total)), 0, 0);
}
