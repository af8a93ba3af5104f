// A layer with its effects, over the backdrop. Each pixel is worked out twice, as if it lay outside
// the layer's shape and as if inside, and the layer's alpha then mixes the two. The words in
// capitals that stand alone are replaced by a line for each coat, and others by the layer's outline and what it lies on.

fn between(start: vec4f, end: vec4f, amount: f32) -> vec4f {
  let alpha = mix(start.a, end.a, amount);
  return vec4f(mix(start.rgb, end.rgb, select(0, end.a * amount / alpha, alpha > 0)), alpha);
}

fn faded(color: vec4f, amount: f32) -> vec4f {
  return vec4f(color.rgb, color.a * amount);
}

fn pixel(at: vec2i) -> vec4f {
  let original = backdrop(at);
  let here = at - params.origin;
  let within = here - params.margin;
  if any(here < vec2i(0)) || any(within >= source_size() + params.margin) || (CLIPPED && original.a <= 0) {
    return original;
  }
  var own = vec4f(0);
  var solidity = 1.;
  if all(within >= vec2i(0)) && all(within < source_size()) {
    own = source(within);
    let outline = OUTLINE;
    solidity = select(own.a / outline, 1, own.a >= outline);
    own.a = outline;
  }
  let below = vec4f(original.rgb, select(original.a, 1, CLIPPED));
  var outside = below;
  var inside = below;
  var content = vec4f(own.rgb, solidity);
  BEHIND
  let ground = GROUND;
  GROUPED
  let laid = lay_OWN_MODE(FLOOR, faded(content, params.fill * select(1, own.a * params.opacity, DISSOLVE)), within);
  let shown = blend_if(own.rgb, original);
  inside = select(between(inside, laid, shown), laid, shown >= 1);
  if FACE_ONLY {
    return inside;
  }
  ABOVE
  // A dissolving layer has spent its alpha and its opacity on choosing its pixels.
  if DISSOLVE && dissolved(params.fill * own.a * params.opacity, within) > 0 {
    return vec4f(unskipped(inside.rgb, original), select(inside.a, original.a, CLIPPED));
  }
  let result = between(below, between(outside, inside, saturate(own.a)), params.opacity);
  return vec4f(unskipped(result.rgb, original), select(result.a, original.a, CLIPPED));
}
