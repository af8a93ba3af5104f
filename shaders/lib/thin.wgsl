// Keeps a share of the alpha. What is hidden wholly loses its colour at once, so that no later
// operation can bring it back or mix it into what shows.
fn thinned(color: vec4f, share: f32) -> vec4f {
  return select(vec4f(0), vec4f(color.rgb, color.a * share), share > 0);
}
