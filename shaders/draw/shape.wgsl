// The stroke is the band just inside the outline.
fn shares(at: vec2i) -> vec3f {
  let outside = distance_outside((vec2f(at) + 0.5) * params.pixel_side + params.top_left);
  let whole = saturate(0.5 - outside / params.pixel_side);
  let band = whole - saturate(0.5 - (outside + params.stroke_width) / params.pixel_side);
  return vec3f(whole, band, band);
}
