// A tone is the fourth root of luminance. Equal steps of it are small in the highlights, where
// texture is faint, and large in the shadows, where it is strong.

fn luminance(linear: vec3f) -> f32 {
  return dot(linear, params.luminance_weights);
}

fn tone_of(light: f32) -> f32 {
  return sqrt(sqrt(max(light, 0)));
}

fn highest(color: vec3f) -> f32 {
  return max(color.r, max(color.g, color.b));
}

fn lowest(color: vec3f) -> f32 {
  return min(color.r, min(color.g, color.b));
}

// Moves a colour towards its grey until no channel is below zero, or below what it was `before`.
fn within_gamut(linear: vec3f, before: vec3f) -> vec3f {
  let bottom = min(lowest(before), 0);
  let grey = max(luminance(linear), bottom);
  let low = lowest(linear);
  return select(linear, mix(vec3f(grey), linear, (grey - bottom) / max(grey - low, 1e-12)), low < bottom);
}

// A gain above 1 eases to 1 towards white, so that it clips nothing.
fn eased_gain(gain: f32, linear: vec3f) -> f32 {
  return gain / mix(1, max(gain, 1), saturate(highest(linear)));
}
