fn pixel(at: vec2i) -> vec4f {
  let color = source(at);
  let light = clamp(to_linear(color.rgb) * params.gain + params.offset, vec3f(0), vec3f(params.ceiling));
  let bent = select(pow(max(light, vec3f(1e-30)), vec3f(params.power)), vec3f(0), light == vec3f(0));
  return vec4f(to_encoded(bent), color.a);
}
