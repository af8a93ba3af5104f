// Reads one of the rows of `by_hue`, each of which goes once round the hues and repeats its start.

const HALF_TURN = 3.14159265;

// In steps of the table.
fn hue_position(lab: vec3f) -> f32 {
  // The angle of no chroma at all is not defined.
  let turns = atan2(lab.z, select(lab.y, 1e-9, abs(lab.y) < 1e-9)) / (2 * HALF_TURN);
  return min(fract(turns) * HUE_STEPS, HUE_STEPS - 1e-3);
}

fn at_hue(row: i32, position: f32) -> f32 {
  let first = row * (HUE_STEPS + 1) + i32(position);
  return mix(by_hue(first), by_hue(first + 1), fract(position));
}

// A grey has no hue to go by, and the hue of a near grey is noise.
fn hue_weight(lab: vec3f) -> f32 {
  let vivid = vividness(lab);
  return vivid * vivid / (vivid * vivid + 0.04);
}
