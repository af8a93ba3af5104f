fn pixel(at: vec2i) -> vec4f {
  let color = source(at);
  let cover = saturate(mask(at).r) * params.tint.a;
  let alpha = mix(color.a, 1, cover);
  return vec4f(mix(color.rgb, params.tint.rgb, cover / max(alpha, 1e-6)), alpha);
}
