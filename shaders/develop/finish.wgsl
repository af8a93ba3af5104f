// The tone curve and the strength of colours, from linear light to the document's values.

// The square root of middle grey. The curve works on square roots, which look evenly spaced.
const MIDDLE = 0.424;
// The direction of skin in Oklab.
const SKIN = vec2f(0.62, 0.785);

fn curve(given: vec2f) -> vec2f {
  let ended = given * (1 + 0.25 * params.whites * smoothstep(vec2f(0.25), vec2f(1.25), given));
  let dark = saturate(1 - ended / 0.6);
  let root = max(ended + 0.1 * params.blacks * dark * dark * dark, min(given, vec2f(0)));
  // Each half is bent between its end, which stays, and the middle, where it has this slope.
  let end = select(vec2f(0), vec2f(1), root > vec2f(MIDDLE));
  let along = (root - end) / (MIDDLE - end);
  let bent = along / mix(vec2f(params.slope), vec2f(1), saturate(along));
  return select(root, mix(end, vec2f(MIDDLE), bent), along > vec2f(0));
}

// The middle channel keeps its place between the other two, and with it the hue.
fn curved(linear: vec3f) -> vec3f {
  let roots = sign(linear) * sqrt(abs(linear));
  let before = vec2f(lowest(roots), highest(roots));
  let after = curve(before);
  let result = mix(vec3f(after.x), vec3f(after.y), (roots - before.x) / max(before.y - before.x, 1e-9));
  return result * abs(result);
}

fn saturated(linear: vec3f) -> vec3f {
  let lab = to_oklab(linear);
  let muted = 1 - saturate(vividness(lab));
  let skin = smoothstep(0.8, 0.97, dot(lab.yz, SKIN) / max(length(lab.yz), 1e-6));
  let share = select(0.5 + 0.4 * muted, 1.1 * muted * (1 - 0.6 * skin), params.vibrance > 0);
  return scale_chroma(linear, lab, (1 + params.saturation) * (1 + params.vibrance * share));
}

fn pixel(at: vec2i) -> vec4f {
  let light = source(at);
  var linear = curved(light.rgb);
  if SATURATES {
    linear = saturated(linear);
  }
  return vec4f(to_encoded(linear), light.a);
}
