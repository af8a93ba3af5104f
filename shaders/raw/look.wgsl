// From balanced camera colours to sRGB, as they are or with the standard look.

// A colour beyond sRGB is paled until it fits, softly, so that it keeps its hue and its detail.
fn within_gamut(light: vec3f) -> vec3f {
  const KNEE = 0.9;
  let grey = max(dot(light, vec3f(0.25, 0.6, 0.15)), 1e-7);
  let distance = max(1 - min(light.r, min(light.g, light.b)) / grey, KNEE);
  let beyond = (distance - KNEE) / (1 - KNEE);
  let kept = KNEE + (1 - KNEE) * beyond / sqrt(1 + beyond * beyond);
  return max(mix(vec3f(grey), light, kept / distance), vec3f(0));
}

// An S that reaches white still rising. Beyond that it regains its slope, so nothing is lost there.
fn tone(light: vec2f) -> vec2f {
  let shown = min(light, vec2f(params.white));
  let steep = shown * pow(shown + params.toe, vec2f(params.contrast));
  let beyond = light - shown;
  let slope = mix(vec2f(params.last_slope), vec2f(1), beyond / (beyond + 1));
  return params.ceiling * steep / (steep + params.shoulder) + beyond * slope;
}

// The middle channel keeps its place between the other two, and so the colour keeps its hue.
fn toned(light: vec3f) -> vec3f {
  let ends = vec2f(min(light.r, min(light.g, light.b)), max(light.r, max(light.g, light.b)));
  let curved = tone(ends);
  return curved.x + (light - ends.x) * ((curved.y - curved.x) / max(ends.y - ends.x, 1e-9));
}

fn pixel(at: vec2i) -> vec4f {
  let camera = source(at);
  var light = vec3f(dot(params.red, camera), dot(params.green, camera), dot(params.blue, camera));
  if STANDARD {
    light = toned(within_gamut(light * params.exposure));
  }
  return vec4f(to_encoded(light), 1);
}
