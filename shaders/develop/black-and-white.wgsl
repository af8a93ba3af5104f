fn pixel(at: vec2i) -> vec4f {
  let color = source(at);
  let linear = to_linear(color.rgb);
  let lab = to_oklab(linear);
  let grey = vec3f(luminance(linear));
  let gain = exp2(2 * at_hue(0, hue_position(lab)) * hue_weight(lab));
  return vec4f(to_encoded(grey * eased_gain(gain, grey)), color.a);
}
