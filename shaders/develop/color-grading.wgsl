// Each of the three ranges has a change in Oklab: a share of lightness, and a tint.

fn pixel(at: vec2i) -> vec4f {
  let color = source(at);
  let linear = to_linear(color.rgb);
  let lab = to_oklab(linear);
  let lightness = saturate(lab.x);
  let balanced = lightness * params.balance / mix(1, params.balance, lightness);
  let dark = 1 - smoothstep(0.2, 0.62, balanced);
  let bright = smoothstep(0.52, 0.92, balanced);
  let change = dark * params.shadows + (1 - dark - bright) * params.midtones + bright * params.highlights;
  // Black stays black.
  let graded = vec3f(lab.x * (1 + change.x), lab.yz + change.yz * min(lightness * 2.5, 1));
  return vec4f(to_encoded(within_gamut(from_oklab(graded), linear)), color.a);
}
