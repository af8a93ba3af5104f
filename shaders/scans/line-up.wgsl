// Adds the ink up along parallel lines of one slope, and measures how much those sums change from
// line to line. That is greatest where the lines are the text's own. An invocation takes one band
// of lines at one slope.

struct Request {
  strips: i32,
  rows: i32,
  bands: i32,
  // For each, how many rows a line falls from one strip to the next.
  slopes: array<f32>,
}

@group(0) @binding(0) var<storage, read> request: Request;
@group(0) @binding(1) var<storage, read> ink: array<f32>;
@group(0) @binding(2) var<storage, read_write> scores: array<f32>;

fn ink_at(strip: i32, row: i32) -> f32 {
  return ink[clamp(row, 0, request.rows - 1) * request.strips + strip];
}

// A quadratic spline blurs alike between rows and on them, so a slope of 0 has no advantage.
fn along(line: i32, slope: f32) -> f32 {
  var sum = 0.0;
  for (var strip = 0; strip < request.strips; strip++) {
    let fall = (f32(strip) - 0.5 * f32(request.strips - 1)) * slope;
    let off = fall - round(fall);
    let row = line + i32(round(fall));
    let weights = vec3f(0.5 * (0.5 - off) * (0.5 - off), 0.75 - off * off, 0.5 * (0.5 + off) * (0.5 + off));
    sum += dot(weights, vec3f(ink_at(strip, row - 1), ink_at(strip, row), ink_at(strip, row + 1)));
  }
  return sum;
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= arrayLength(&scores) {
    return;
  }
  let slope = request.slopes[i32(id.x) / request.bands];
  let band = i32(id.x) % request.bands;
  let first = band * request.rows / request.bands;
  var before = vec2f(along(first - 2, slope), along(first - 1, slope));
  var score = 0.0;
  for (var line = first; line < (band + 1) * request.rows / request.bands; line++) {
    let sum = along(line, slope);
    score += (sum - before.x) * (sum - before.x);
    before = vec2f(before.y, sum);
  }
  scores[id.x] = score;
}
