// Oklab, in which hue and chroma can change without the other seeming to. It needs tone.wgsl.

// Chroma over lightness, for a vivid colour.
const VIVID = 0.3;

fn to_oklab(linear: vec3f) -> vec3f {
  let cones = linear * mat3x3f(params.long_cone, params.medium_cone, params.short_cone);
  let roots = sign(cones) * pow(max(abs(cones), vec3f(1e-30)), vec3f(1.0 / 3));
  return roots * mat3x3f(
    0.2104542553, 0.7936177850, -0.0040720468,
    1.9779984951, -2.4285922050, 0.4505937099,
    0.0259040371, 0.7827717662, -0.8086757660,
  );
}

fn from_oklab(lab: vec3f) -> vec3f {
  let roots = lab * mat3x3f(
    1, 0.3963377774, 0.2158037573,
    1, -0.1055613458, -0.0638541728,
    1, -0.0894841775, -1.2914855480,
  );
  return roots * roots * roots * mat3x3f(params.red_of_cones, params.green_of_cones, params.blue_of_cones);
}

// From 0 for grey to about 1. Near black a cast is mostly noise, and counts for less.
fn vividness(lab: vec3f) -> f32 {
  return length(lab.yz) / (VIVID * max(lab.x, 0.25));
}

// `linear`, which is `lab`, with its chroma multiplied. A rise slows as it nears the edge of the
// gamut, so that vivid colours keep their texture.
fn scale_chroma(linear: vec3f, lab: vec3f, scale: f32) -> vec3f {
  let wanted = from_oklab(vec3f(lab.x, lab.yz * max(scale, 0)));
  let used = clamp(highest((linear - wanted) / max(linear, vec3f(1e-9))), 0, 1e4);
  let share = inverseSqrt(sqrt(1 + used * used * used * used));
  return within_gamut(mix(linear, wanted, select(1, share, scale > 1)), linear);
}
