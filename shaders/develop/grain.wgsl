// Two sizes of smooth noise, from positions alone, so that tiles and later runs agree.

// For four points at once: from -1 to 1, most often near 0.
fn random(x: vec4u, y: vec4u, salt: u32) -> vec4f {
  var bits = (x * 0x9e3779b1) ^ (y * 0x85ebca77 + salt * 0xc2b2ae3d);
  bits = (bits ^ (bits >> vec4u(15))) * 0x2c1b3c6d;
  bits = (bits ^ (bits >> vec4u(13))) * 0x297a2d39;
  bits ^= bits >> vec4u(16);
  return vec4f(vec4i((bits & vec4u(0xffff)) + (bits >> vec4u(16)))) / 0xffff - 1;
}

fn noise(position: vec2f, salt: u32) -> f32 {
  let cell = bitcast<vec2u>(vec2i(floor(position)));
  let part = smoothstep(vec2f(0), vec2f(1), fract(position));
  let weights = vec4f(1 - part.x, part.x, 1 - part.x, part.x) * vec4f(1 - part.yy, part.yy);
  // As strong between the points as on them, or their grid would show.
  return dot(random(cell.x + vec4u(0, 1, 0, 1), cell.y + vec4u(0, 0, 1, 1), salt), normalize(weights));
}

fn pixel(at: vec2i) -> vec4f {
  let color = source(at);
  let position = (vec2f(at) + 0.5) * params.grains_a_pixel;
  let turned = mat2x2f(0.8, 0.6, -0.6, 0.8) * position;
  let salt = 2 * u32(params.frame);
  let grain = dot(params.strengths, vec2f(noise(position, salt), noise(turned * 0.45, salt + 1)));
  // As on film, it is strongest in the middle tones, and black and white stay clean.
  let linear = to_linear(color.rgb);
  let root = sqrt(max(luminance(linear), 1e-6));
  let gain = max(1 + grain * 2 * sqrt(root * saturate(1 - root)) / max(root, 0.1), 0);
  return vec4f(to_encoded(linear * gain * gain), color.a);
}
