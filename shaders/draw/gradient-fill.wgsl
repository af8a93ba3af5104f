// A gradient from params.start. params.axis and params.across measure in its lengths.

fn position_at(along: f32, across: f32) -> f32 {
  switch STYLE {
    case 1: { return length(vec2f(along, across)); }
    case 2: { return select(fract(atan2(across, along) / 6.28318530718), 0, along == 0 && across == 0); }
    case 3: { return abs(along); }
    case 4: { return abs(along) + abs(across); }
    default: { return along; }
  }
}

fn pixel(at: vec2i) -> vec4f {
  let away = (vec2f(at) + 0.5) * params.pitch - params.start;
  let color = gradient_at(saturate(position_at(dot(away, params.axis), dot(away, params.across))));
  return select(vec4f(0), vec4f(color.rgb / color.a, color.a), color.a > 0);
}
