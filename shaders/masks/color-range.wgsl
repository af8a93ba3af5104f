// Shade lowers a surface's lightness and its chroma together, so their ratio counts most.
fn surface(color: vec3f) -> vec3f {
  let lab = to_oklab(to_linear(color));
  return vec3f(lab.x * 0.8, 3.2 * lab.yz / (max(lab.x, 0) + 0.15));
}

fn coverage(at: vec2i) -> f32 {
  let beyond = distance(surface(guide(at).rgb), surface(params.wanted.rgb)) - params.tolerance - 1e-4;
  return 1 - smoothstep(0, 1, beyond / max(params.softness, 1e-6));
}
