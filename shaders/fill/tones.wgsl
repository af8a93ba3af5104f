// Values in which equal steps look about equal. A float picture's are linear, and go beyond white.

fn to_tones(color: vec3f) -> vec3f {
  return select(color, 0.7 * sign(color) * sqrt(abs(color)), FLOAT);
}

fn from_tones(tones: vec3f) -> vec3f {
  return select(tones, tones * abs(tones) / 0.49, FLOAT);
}
