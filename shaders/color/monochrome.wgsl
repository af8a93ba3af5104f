// A colour is some grey, some of a secondary colour and some of a primary.
fn pixel(at: vec2i) -> vec4f {
  let color = source(at);
  let primaries = max(color.rgb - max(color.gbr, color.brg), vec3f(0));
  let secondaries = max(min(color.gbr, color.brg) - color.rgb, vec3f(0));
  let grey = lowest(color.rgb) + dot(primaries, params.primaries) + dot(secondaries, params.secondaries);
  if params.tinted {
    return vec4f(with_luminosity(params.tint, saturate(grey)), color.a);
  }
  return vec4f(vec3f(grey), color.a);
}
