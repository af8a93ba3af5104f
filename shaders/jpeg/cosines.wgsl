// JPEG's cosine transform along eight samples. The weights are the cosines in 13 bits, rounded as
// libjpeg's accurate integer method leaves them, so that the results are the same to the last bit.

// Frequencies 0, 2, 4 and 6, which weigh mirrored samples alike, and 1, 3, 5 and 7.
const EVEN = array(
  vec4i(8192, 8192, 8192, 8192),
  vec4i(10703, 4433, -4433, -10703),
  vec4i(8192, -8192, -8192, 8192),
  vec4i(4433, -10704, 10704, -4433),
);
const ODD = array(
  vec4i(11363, 9633, 6437, 2260),
  vec4i(9633, -2259, -11362, -6436),
  vec4i(6437, -11362, 2261, 9633),
  vec4i(2260, -6436, 9633, -11363),
);

// The first of a block's two transforms keeps two bits of fraction.
const FIRST_SHIFT = 11u;

alias Eight = array<i32, 8>;

fn rounded(values: vec4i, shift: u32) -> vec4i {
  return (values + (1i << (shift - 1))) >> vec4u(shift);
}

fn to_frequencies(s: Eight, shift: u32) -> Eight {
  let near = vec4i(s[0], s[1], s[2], s[3]);
  let far = vec4i(s[7], s[6], s[5], s[4]);
  let sum = near + far;
  let gap = near - far;
  let even = rounded(vec4i(dot(EVEN[0], sum), dot(EVEN[1], sum), dot(EVEN[2], sum), dot(EVEN[3], sum)), shift);
  let odd = rounded(vec4i(dot(ODD[0], gap), dot(ODD[1], gap), dot(ODD[2], gap), dot(ODD[3], gap)), shift);
  return Eight(even.x, odd.x, even.y, odd.y, even.z, odd.z, even.w, odd.w);
}

fn to_samples(f: Eight, shift: u32) -> Eight {
  let even = EVEN[0] * f[0] + EVEN[1] * f[2] + EVEN[2] * f[4] + EVEN[3] * f[6];
  let odd = ODD[0] * f[1] + ODD[1] * f[3] + ODD[2] * f[5] + ODD[3] * f[7];
  let near = rounded(even + odd, shift);
  let far = rounded(even - odd, shift);
  return Eight(near.x, near.y, near.z, near.w, far.w, far.z, far.y, far.x);
}
