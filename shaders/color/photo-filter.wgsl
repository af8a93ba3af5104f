fn pixel(at: vec2i) -> vec4f {
  let color = source(at);
  let light = to_linear(color.rgb) * mat3x3f(params.red, params.green, params.blue);
  let filtered = to_encoded(max(light, vec3f(0)));
  if params.keeps_luminosity {
    // A float document keeps what it has beyond white.
    let beyond = max(luminosity_of(color.rgb), 1);
    return vec4f(with_luminosity(filtered / beyond, luminosity_of(color.rgb) / beyond) * beyond, color.a);
  }
  return vec4f(filtered, color.a);
}
