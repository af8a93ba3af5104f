// Closing over dark marks also closes over the corners of a shadow. Where there is shade nearby,
// paper that is no darker than that shade is therefore taken as it is.

fn pixel(at: vec2i) -> vec4f {
  return vec4f(vec3f(min(closed(at).r, max(shade(at).r, own(at).r))), 1);
}
