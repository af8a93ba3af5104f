// From a pixel of the upright picture to a site of the sensor.
fn site_of(at: vec2i) -> vec2i {
  return params.origin + params.across * at.x + params.down * at.y;
}
