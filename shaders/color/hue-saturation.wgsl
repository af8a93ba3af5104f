fn pixel(at: vec2i) -> vec4f {
  let color = source(at);
  let high = max(color.r, max(color.g, color.b));
  let low = min(color.r, min(color.g, color.b));
  // HSL knows only 0..1, so for a float colour beyond that, black and white move out to meet it.
  let black = min(low, 0);
  let white = max(high, 1);

  let chroma = high - low;
  let room = min(high + low - 2 * black, 2 * white - high - low);
  let saturation = select(0, saturate(params.saturation * chroma / max(room, 1e-12)), chroma > 1e-6);
  let lightness = clamp((high + low) / 2 + params.lightness, black, white);
  let pure = pure_hue(hue_of(color.rgb, high, chroma) + params.sixths);
  return vec4f(lightness + pure * saturation * min(lightness - black, white - lightness), color.a);
}
