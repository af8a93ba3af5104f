fn curve(above: vec3f) -> vec3f {
  // A steep gamma would make a rounding error at the black point visible.
  let error = vec3f(3e-7 * params.black);
  let exponent = vec3f(params.exponent);
  if FLOAT {
    return select(vec3f(0), sign(above) * pow(abs(above) * params.scale, exponent), abs(above) > error);
  } else {
    return select(vec3f(0), pow(limit(above.rgbb * params.scale).rgb, exponent), above > error);
  }
}

fn pixel(at: vec2i) -> vec4f {
  let color = source(at);
  let levelled = params.output.x + (params.output.y - params.output.x) * curve(color.rgb - params.black);
  return vec4f(select(color.rgb, levelled, vec3(RED, GREEN, BLUE)), color.a);
}
