// Brightness and two colour differences, at right angles, so that each has the noise of a channel.
// Where the document is LINEAR they come from square roots, which even out the noise of light.

const OPPONENTS = mat3x3f(
  0.57735027, 0.57735027, 0.57735027,
  0.70710678, 0, -0.70710678,
  0.40824829, -0.81649658, 0.40824829,
);
// The first opponent of white.
const WHITE = 1.7320508;

fn to_opponents(color: vec3f) -> vec3f {
  if LINEAR {
    return sign(color) * sqrt(abs(color)) * OPPONENTS;
  }
  return color * OPPONENTS;
}

fn from_opponents(opponents: vec3f) -> vec3f {
  let color = OPPONENTS * opponents;
  return select(color, color * abs(color), LINEAR);
}
