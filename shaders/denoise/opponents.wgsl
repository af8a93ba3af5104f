// Brightness and two colour differences, at right angles, so that each has the noise of a channel.
// Where the document is LINEAR they come from square roots, which even out the noise of light.

const OPPONENTS = mat3x3f(
  0.57735027, 0.57735027, 0.57735027,
  0.70710678, 0, -0.70710678,
  0.40824829, -0.81649658, 0.40824829,
);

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

// What a camera's noise goes by, from 0 to 1. It is strongest in the darkest channel, so vivid
// colours are as noisy as shadows, and it changes fastest near black.
fn brightness_of(opponents: vec3f) -> f32 {
  let color = OPPONENTS * opponents;
  return sqrt(saturate(min(color.r, min(color.g, color.b))));
}
