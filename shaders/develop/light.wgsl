// Haze, white balance, exposure, and the changes that depend on a pixel's surroundings.
// Each scales the three channels alike or adds grey to them, so hues hold.

// All of it would turn fine lines over where the tones are pressed hardest.
const DETAIL_KEPT = 0.75;
const FOG = 0.7;

// Haze is grey light that hides the darkest channel. All that lies over the whole picture can go,
// and part of what lies over the far and pale things in it.
fn without_haze(linear: vec3f, tone: f32, detail: f32) -> vec3f {
  let dark = saturate(lowest(linear));
  let calm = (max(tone - detail, 0) + 0.02) / (tone + 0.02);
  let everywhere = min(least_haze(vec2i(0)).r, 0.25);
  let haze = 0.9 * everywhere + 0.45 * max(dark * calm * calm * calm * calm - everywhere, 0);
  let veil = params.dehaze * min(haze, min(0.95 * dark, 0.6));
  return (linear - veil) / (1 - veil);
}

// In stops, for surroundings so many stops from white.
fn shadow_gain(stops: f32) -> f32 {
  // The deepest shadows move less, so that the picture keeps its blacks.
  let depth = mix(0.5, 1, smoothstep(-9.5, -5.5, stops));
  return params.shadows * 2.2 * depth * (1 - smoothstep(-7.5, -1.0, stops));
}

fn highlight_gain(stops: f32) -> f32 {
  let beyond_knee = 0.5 * log2(1 + exp2(2 * (min(stops, 30) + 0.8)));
  let lift = 1.3 * smoothstep(-3.0, 0.0, stops);
  return params.highlights * select(0.68 * beyond_knee, lift, params.highlights > 0);
}

fn with_local_tones(linear: vec3f, detail: f32) -> vec3f {
  let tone = max(tone_of(luminance(linear)), 1e-3);
  let stops = 4 * log2(max(tone - DETAIL_KEPT * detail, 1e-3));
  // A vivid colour nears white in one channel long before its luminance does.
  let lead = 2 * log2(clamp(tone_of(highest(linear)) / tone, 1, 2));
  // Negative clarity may flatten detail, but not turn it over.
  let clarity = params.clarity * select(4.5, 6.5, params.clarity > 0) * detail / max(tone, 0.45);
  let shaded = linear * eased_gain(exp2(shadow_gain(stops) + clarity), linear);
  return shaded * eased_gain(exp2(highlight_gain(stops + lead)), shaded);
}

fn pixel(at: vec2i) -> vec4f {
  let color = source(at);
  var linear = to_linear(color.rgb);
  let tone = tone_of(luminance(linear));
  let detail = detail_at(at, tone);
  if DEHAZES {
    linear = without_haze(linear, tone, detail);
  }
  linear = mix(linear, vec3f(FOG), params.fog);
  linear = within_gamut(linear * mat3x3f(params.red, params.green, params.blue), linear) * params.gain;
  if LOCAL {
    linear = with_local_tones(linear, detail * tone_of(params.gain));
  }
  return vec4f(linear, color.a);
}
