// Near a product's outline, which is known only to within a cell, each pixel is a mix of the product
// and what is behind it. Its distance from the colour behind says how much of it is product.

fn between(corners: mat4x4f, part: vec2f) -> vec4f {
  return mix(mix(corners[0], corners[1], part.x), mix(corners[2], corners[3], part.x), part.y);
}

fn pixel(at: vec2i) -> vec4f {
  let place = (vec2f(at) + 0.5) / params.side - 0.5;
  let first = vec2i(floor(place));
  let right = first + vec2i(1, 0);
  let below = first + vec2i(0, 1);
  let known = between(mat4x4f(outline(first), outline(right), outline(below), outline(first + 1)), fract(place));
  let backdrop = between(mat4x4f(behind(first), behind(right), behind(below), behind(first + 1)), fract(place)).rgb;
  let share = known.r;
  let contrast = 2 * known.g;

  let color = source(at);
  let apart = color.rgb - backdrop;
  let ripples = max(0.1 * contrast, 1.5 * params.grain);
  let by_color = saturate((length(apart) - ripples) / max(0.9 * contrast - ripples, 1e-4));
  // Where noise would drown that, the cells alone decide.
  let trust = smoothstep(2.0, 5.0, contrast / max(params.grain, 1e-4));
  let likely = mix(smoothstep(0.35, 0.65, share), by_color, trust);
  let cover = min(max(likely, smoothstep(0.7, 0.95, share)), smoothstep(0.02, 0.2, share));
  if !params.unmixes {
    return thinned(color, f32(share > 0.001));
  }
  // Taking the backdrop's colour out leaves no fringe on another one.
  let own = backdrop + apart / mix(1, max(likely, max(cover, 0.1)), trust);
  return thinned(vec4f(select(own, color.rgb, cover >= 1), color.a), cover);
}
