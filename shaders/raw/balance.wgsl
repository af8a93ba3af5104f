// Balances the camera's colours, and makes up for those that filled their sites.

fn largest(values: vec3f) -> f32 {
  return max(values.r, max(values.g, values.b));
}

// A colour that is full is taken to be at least what the other two suggest, so that a bright sky
// goes on getting brighter, and does not turn pink.
fn recovered(readings: vec3f, light: vec3f) -> vec3f {
  let full = smoothstep(vec3f(0.8), vec3f(0.96), readings);
  let surest = largest(light * (1 - full - largest(-full)));
  let roots = sqrt(max(mix(light, max(light, vec3f(surest)), full), vec3f(0)));
  let opposed = (roots.gbr + roots.brg) / 2;
  return mix(light, max(light, opposed * opposed), full);
}

// The same for every colour, so that edges get no fringes.
fn sharpening(at: vec2i, readings: vec4f) -> f32 {
  let sides = camera(at + vec2i(1, 0)) + camera(at - vec2i(1, 0)) + camera(at + vec2i(0, 1)) + camera(at - vec2i(0, 1));
  let here = max(dot(readings, vec4f(1)), 0);
  let around = max(dot(sides, vec4f(0.25)), 0);
  // What is near black is mostly noise.
  return 1 + clamp(params.sharpening * (here - around) / (here + around + 0.01), -0.3, 0.3);
}

fn pixel(at: vec2i) -> vec4f {
  let readings = camera(at);
  var light = readings * params.gains;
  if RECOVER {
    light = vec4f(recovered(readings.rgb, light.rgb), 0);
  } else {
    light = min(light, vec4f(1));
  }
  if SHARPEN {
    light *= sharpening(at, readings);
  }
  return light;
}
