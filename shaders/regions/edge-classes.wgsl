// The picture's colour, with what is known of the pixel in place of its alpha: 1 is surely in the
// mask, 0 is surely not, and a half is near the edge. `share` is the hard mask, blurred.

fn pixel(at: vec2i) -> vec4f {
  let inside = share(at).r;
  let color = guide(at);
  return vec4f(color.rgb * color.a, 0.5 * (step(0.03, inside) + step(0.97, inside)));
}
