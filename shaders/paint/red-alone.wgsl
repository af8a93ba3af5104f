// Makes an opaque grey of the red channel, so that it can be resampled whatever the alpha was.
fn pixel(at: vec2i) -> vec4f {
  return vec4f(source(at).rrr, 1);
}
