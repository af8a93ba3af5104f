// A stroke lies wholly within the fill, wholly beyond it, or astride its edge.
fn shares(at: vec2i) -> vec3f {
  let whole = filled(at).r;
  let band = stroked(at).r;
  return vec3f(whole, band, min(whole, band) * params.inside + whole * band * params.astride);
}
