// From purple through red to orange. The hue is in sixths of a turn.
fn skin_likeness(hue: f32) -> f32 {
  let around = select(hue, hue - 6, hue > 3);
  return saturate(min(around + 1, 3 - 4 * around));
}

// Scales the distance of each channel from the strongest one, and then the light as a whole.
fn vibrant(light: vec3f) -> vec3f {
  let top = max(light.r, max(light.g, light.b));
  let bottom = min(light.r, min(light.g, light.b));
  let paleness = bottom / max(top, 1e-9);
  let purity = 1 - paleness;
  let above_black = saturate(16 * top) * (2 - saturate(16 * top));
  let halfway = paleness * purity * (2 - paleness * purity) * (1 - top) * above_black;

  let less = max(-params.vibrance, 0);
  let fade = (1 - less / 4) * mix(1, above_black * purity * (1 + purity) / 2, less);
  let spared = skin_likeness(hue_of(light, top, top - bottom)) * (1 - purity * purity);
  let more = max(params.vibrance, 0) * mix(1, params.vibrance, spared);
  let boost = more * (0.8333 - 0.4048 * spared) * paleness * (1 - bottom) * above_black;
  return saturate(mix(vec3f(top), light, fade / (1 - boost)) * (1 + halfway * (more / 4 - less)));
}

fn pixel(at: vec2i) -> vec4f {
  let color = source(at);
  let light = vibrant(to_linear(saturate(color.rgb)));
  // Photoshop takes ProPhoto's weights, whatever the profile.
  let grey = dot(light, vec3f(0.28804, 0.71187, 0.00009));
  return vec4f(to_encoded(saturate(mix(vec3f(grey), light, 1 + params.saturation))), color.a);
}
