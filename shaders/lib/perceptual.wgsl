// Colours as they are seen, from the encoded values of any profile.

// Oklab.
fn perceived(color: vec3f) -> vec3f {
  let linear = to_linear(color);
  let cones = vec3f(dot(params.long_cone, linear), dot(params.middle_cone, linear), dot(params.short_cone, linear));
  let felt = pow(max(cones, vec3f(1e-9)), vec3f(1.0 / 3));
  return vec3f(
    dot(felt, vec3f(0.2104542553, 0.7936177850, -0.0040720468)),
    dot(felt, vec3f(1.9779984951, -2.4285922050, 0.4505937099)),
    dot(felt, vec3f(0.0259040371, 0.7827717662, -0.8086757660)),
  );
}

// CIE L*, from 0 to 1.
fn lightness(color: vec3f) -> f32 {
  let luminance = dot(params.luminance_weights, to_linear(color));
  return select(1.16 * pow(max(luminance, 1e-9), 1.0 / 3) - 0.16, 9.033 * luminance, luminance < 0.008856);
}
