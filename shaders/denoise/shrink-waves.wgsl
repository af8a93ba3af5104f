// Weakens the waves of 8 by 8 blocks that do not stand out from the noise. Blocks begin on every
// row and every second column. Output column 8b + u has horizontal wave u of the blocks that begin
// at column 2b - 6: a sweep down it transforms the last eight rows, and adds up what is left of
// them. With a PILOT, an earlier result says how strong each wave really is.

// Without a pilot, a wave of so many times the noise's power is halved.
const DOUBTFUL = vec3f(6.8, 13.5, 13.5);

var<private> weights: array<f32, 8>;
var<private> noise: Eight;
var<private> rows: Eight;
var<private> pilot_rows: Eight;
var<private> sums: Eight;
// The brightness of each of the last eight rows.
var<private> lights: mat2x4f;

fn mirrored(position: i32, length: i32) -> i32 {
  return length - 1 - abs(length - 1 - abs(position));
}

fn pushed(last: Eight, next: vec3f) -> Eight {
  return Eight(last[1], last[2], last[3], last[4], last[5], last[6], last[7], next);
}

fn source_row(x: array<i32, 8>, y: i32) -> Eight {
  return Eight(
    source(vec2i(x[0], y)).rgb, source(vec2i(x[1], y)).rgb, source(vec2i(x[2], y)).rgb, source(vec2i(x[3], y)).rgb,
    source(vec2i(x[4], y)).rgb, source(vec2i(x[5], y)).rgb, source(vec2i(x[6], y)).rgb, source(vec2i(x[7], y)).rgb,
  );
}

fn pilot_row(x: array<i32, 8>, y: i32) -> Eight {
  return Eight(
    pilot(vec2i(x[0], y)).rgb, pilot(vec2i(x[1], y)).rgb, pilot(vec2i(x[2], y)).rgb, pilot(vec2i(x[3], y)).rgb,
    pilot(vec2i(x[4], y)).rgb, pilot(vec2i(x[5], y)).rgb, pilot(vec2i(x[6], y)).rgb, pilot(vec2i(x[7], y)).rgb,
  );
}

fn wave_of(row: Eight) -> vec3f {
  return weights[0] * row[0] + weights[1] * row[1] + weights[2] * row[2] + weights[3] * row[3] +
    weights[4] * row[4] + weights[5] * row[5] + weights[6] * row[6] + weights[7] * row[7];
}

fn shrunk(wave: vec3f, guess: vec3f, noise_power: vec3f) -> vec3f {
  let strength = guess * guess / noise_power;
  // Colour is likelier to be real where brightness has the same wave.
  let colour_hint = vec3f(0, vec2f(min(guess.r * guess.r / max(noise_power.r, noise_power.g), 40)));
  if PILOT {
    return wave - wave / (1 + strength + 0.005 * colour_hint);
  }
  let ratio = min(strength * (1 + colour_hint / 30) / DOUBTFUL, vec3f(1e4));
  return wave - wave / (1 + ratio * ratio * ratio * ratio);
}

// Reads a row, which completes the blocks that hold the one seven above it.
fn advance(column: i32, row: i32) -> vec3f {
  let left = (column >> 3) * 2 - 6;
  let width = source_size().x;
  let x = array(
    mirrored(left, width), mirrored(left + 1, width), mirrored(left + 2, width), mirrored(left + 3, width),
    mirrored(left + 4, width), mirrored(left + 5, width), mirrored(left + 6, width), mirrored(left + 7, width),
  );
  let y = mirrored(row, source_size().y);
  let pixels = source_row(x, y);
  rows = pushed(rows, wave_of(pixels));
  let waves = to_waves(rows);
  var guesses = waves;
  if PILOT {
    pilot_rows = pushed(pilot_rows, wave_of(pilot_row(x, y)));
    guesses = to_waves(pilot_rows);
  }

  let light = brightness_of((pixels[0] + pixels[2] + pixels[5] + pixels[7]) / 4);
  lights = mat2x4f(vec4f(lights[0].yzw, lights[1].x), vec4f(lights[1].yzw, light));
  let quarter = clamp(dot(lights[0] + lights[1], vec4f(1)) / 2 - 0.5, 0, 3);
  let scale = dot(params.by_brightness, max(1 - abs(quarter - vec4f(0, 1, 2, 3)), vec4f(0)));
  let kept = from_waves(Eight(
    select(shrunk(waves[0], guesses[0], noise[0] * scale), waves[0], (column & 7) == 0),
    shrunk(waves[1], guesses[1], noise[1] * scale),
    shrunk(waves[2], guesses[2], noise[2] * scale),
    shrunk(waves[3], guesses[3], noise[3] * scale),
    shrunk(waves[4], guesses[4], noise[4] * scale),
    shrunk(waves[5], guesses[5], noise[5] * scale),
    shrunk(waves[6], guesses[6], noise[6] * scale),
    shrunk(waves[7], guesses[7], noise[7] * scale),
  ));
  sums = Eight(
    sums[1] + kept[0], sums[2] + kept[1], sums[3] + kept[2], sums[4] + kept[3],
    sums[5] + kept[4], sums[6] + kept[5], sums[7] + kept[6], kept[7],
  );
  return sums[0] / 8;
}

fn noise_at(speed: i32) -> vec3f {
  let slower = mix(params.slow, params.middling, saturate(f32(speed - 2) / 3));
  return max(mix(slower, params.fast, saturate(f32(speed - 5) / 4)), vec3f(1e-14));
}

fn start_sweep(at: vec2i) {
  let u = at.x & 7;
  weights = array(
    basis(8 * u), basis(8 * u + 1), basis(8 * u + 2), basis(8 * u + 3),
    basis(8 * u + 4), basis(8 * u + 5), basis(8 * u + 6), basis(8 * u + 7),
  );
  noise = Eight(
    noise_at(u), noise_at(u + 1), noise_at(u + 2), noise_at(u + 3),
    noise_at(u + 4), noise_at(u + 5), noise_at(u + 6), noise_at(u + 7),
  );
  var row = at.y - 7;
  loop {
    advance(at.x, row);
    row++;
    continuing { break if row == at.y + 7; }
  }
}

fn pixel(at: vec2i) -> vec4f {
  return vec4f(advance(at.x, at.y + 7), 1);
}
