fn pixel(at: vec2i) -> vec4f {
  let color = source(at);
  let linear = to_linear(color.rgb);
  let lab = to_oklab(linear);
  let position = hue_position(lab);

  let turn = at_hue(0, position);
  let turned_lab = vec3f(lab.x, mat2x2f(cos(turn), sin(turn), -sin(turn), cos(turn)) * lab.yz);
  let turned = within_gamut(from_oklab(turned_lab), linear);
  let saturated = scale_chroma(turned, to_oklab(turned), 1 + at_hue(1, position));
  let gain = exp2(1.3 * at_hue(2, position) * hue_weight(lab));
  return vec4f(to_encoded(saturated * gain), color.a);
}
