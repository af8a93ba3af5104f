// One level of the search for what could be in a hole. Each target, which is a pixel whose patch
// touches the hole, keeps the source patch that is most like its own, and the hole is painted with
// the mean of the matches. A dispatch never reads what it writes, so there are no races.

struct Request {
  width: i32,
  height: i32,
  targets: i32,
  // The invocations' targets, or for `halve` and `pack` their pixels.
  first: u32,
  end: u32,
  // The ring to fill, or the number of the round.
  turn: u32,
  // Of the level that is read from.
  other_width: i32,
  other_height: i32,
}

struct Match {
  // What is added to the source's colours to bring them to the target's.
  lift: vec3f,
  source: i32,
  cost: f32,
}

@group(0) @binding(0) var<storage, read> request: Request;
// For each pixel its depth in the hole, or one of the constants below. Then the targets, and the sources.
@group(0) @binding(1) var<storage, read> places: array<i32>;
// Colour, and how rough it is nearby. The roughness keeps grass from being filled with smooth green.
@group(0) @binding(2) var<storage, read_write> pixels: array<vec4f>;
// The same in one word, with the pixel's weight.
@group(0) @binding(3) var<storage, read_write> packed: array<u32>;
@group(0) @binding(4) var<storage, read_write> matches: array<Match>;
@group(0) @binding(5) var<storage, read> earlier: array<Match>;
@group(0) @binding(6) var<storage, read> finer: array<vec4f>;

const SOURCE = 0;
const KNOWN = -1;
const TARGET = -2;
const EMPTY = -3;
const RADIUS = 3;
// In levels of 255.
const MOST_LIFT = 16.0;
const MOST_TINT = 5.0;
const ROUGHNESS_WEIGHT = 6.0;

fn index_of(at: vec2i) -> i32 {
  return at.y * request.width + at.x;
}

fn position_of(index: i32) -> vec2i {
  return vec2i(index % request.width, index / request.width);
}

fn inside(at: vec2i) -> vec2i {
  return clamp(at, vec2i(0), vec2i(request.width, request.height) - 1);
}

// Negative beyond the last. Every entry point calls it, and so has the same bindings.
fn number_of(id: vec3u) -> i32 {
  _ = &places;
  _ = &pixels;
  _ = &packed;
  _ = &matches;
  _ = &earlier;
  _ = &finer;
  let number = request.first + id.x;
  return select(-1, i32(number), number < request.end);
}

fn listed(number: i32) -> i32 {
  return places[request.width * request.height + number];
}

fn store(index: i32, pixel: vec4f, weight: u32) {
  pixels[index] = pixel;
  let bytes = vec4u(saturate(vec4f(pixel.rgb, sqrt(pixel.a * 3))) * vec4f(255, 255, 255, 63) + 0.5);
  packed[index] = bytes.r | (bytes.g << 8) | (bytes.b << 16) | (bytes.a << 24) | (weight << 30);
}

fn weight_of(place: i32) -> u32 {
  return select(3u, 0u, place == EMPTY || place > 0);
}

@compute @workgroup_size(64)
fn begin(@builtin(global_invocation_id) id: vec3u) {
  let index = number_of(id);
  if index < 0 {
    return;
  }
  let own = finer[index].rgb;
  var rough = vec2f(0);
  for (var tap = 0; tap < 9; tap++) {
    let near = index_of(inside(position_of(index) + vec2i(tap % 3, tap / 3) - 1));
    rough += vec2f(distance(finer[near].rgb, own), 1) * f32(weight_of(places[near]));
  }
  store(index, vec4f(own, rough.x / max(rough.y, 1)), weight_of(places[index]));
}

@compute @workgroup_size(64)
fn halve(@builtin(global_invocation_id) id: vec3u) {
  let index = number_of(id);
  if index < 0 {
    return;
  }
  var sum = vec4f(0);
  for (var tap = 0; tap < 4; tap++) {
    let at = min(2 * position_of(index) + vec2i(tap & 1, tap >> 1), vec2i(request.other_width, request.other_height) - 1);
    sum += finer[at.y * request.other_width + at.x];
  }
  store(index, sum / 4, weight_of(places[index]));
}

// A first guess, from the rim inwards.
@compute @workgroup_size(64)
fn fill_ring(@builtin(global_invocation_id) id: vec3u) {
  let number = number_of(id);
  if number < 0 || places[listed(number)] != i32(request.turn) {
    return;
  }
  var sum = vec4f(0);
  var count = 0.0;
  for (var tap = 0; tap < 25; tap++) {
    let near = index_of(inside(position_of(listed(number)) + vec2i(tap % 5, tap / 5) - 2));
    if places[near] < i32(request.turn) && places[near] != EMPTY {
      sum += pixels[near];
      count += 1;
    }
  }
  store(listed(number), sum / max(count, 1), 1);
}

fn channels(word: u32) -> vec4f {
  return vec4f(vec4i(vec4u(word, word >> 8, word >> 16, word >> 24) & vec4u(255, 255, 255, 63)));
}

// Compares every other pixel of the two patches. Most of a difference in level is forgiven.
fn compare(at: vec2i, source: vec2i) -> Match {
  let shift = index_of(source) - index_of(at);
  var sum = vec4f(0);
  var squares = 0.0;
  var offset = vec2i(-RADIUS);
  loop {
    let index = index_of(inside(at + offset));
    let word = packed[index];
    let weight = f32(i32(word >> 30));
    let apart = channels(word) - channels(packed[index + shift]);
    sum += vec4f(apart.rgb, 1) * weight;
    squares += weight * (dot(apart.rgb, apart.rgb) + ROUGHNESS_WEIGHT * apart.a * apart.a);
    offset.x += 2;
    offset = select(offset, vec2i(offset.x - 2 * RADIUS - 1, offset.y + 1), offset.x > RADIUS);
    continuing { break if offset.y > RADIUS; }
  }
  let total = max(sum.a, 1);
  let mean = sum.rgb / total;
  let level = dot(mean, vec3f(1.0 / 3));
  let lift = clamp(level, -MOST_LIFT, MOST_LIFT) + clamp(mean - level, vec3f(-MOST_TINT), vec3f(MOST_TINT));
  let cost = squares / total - 0.75 * dot(lift, 2 * mean - lift);
  // What is near is likelier to belong.
  let far = length(vec2f(source - at)) / f32(max(request.width, request.height));
  return Match(lift / 255, index_of(source), (cost + 4) * (1 + 0.6 * far));
}

fn hashed(value: u32) -> u32 {
  let state = value * 747796405 + 2891336453;
  let word = ((state >> ((state >> 28) + 4)) ^ state) * 277803737;
  return (word >> 22) ^ word;
}

fn any_source(random: u32) -> vec2i {
  let start = request.width * request.height + request.targets;
  return position_of(places[start + i32(random % (arrayLength(&places) - u32(start)))]);
}

// Where the target's source would be if it went on from a neighbour's.
fn as_neighbour(at: vec2i, step: vec2i) -> vec2i {
  let near = inside(at + step);
  let place = places[index_of(near)];
  let taken = select(at, near, place > 0 || place == TARGET);
  return position_of(earlier[index_of(taken)].source) - taken + at;
}

@compute @workgroup_size(64)
fn search(@builtin(global_invocation_id) id: vec3u) {
  let number = number_of(id);
  if number < 0 {
    return;
  }
  let at = position_of(listed(number));
  var random = hashed(u32(listed(number)) + hashed(request.turn));
  let beside = array(as_neighbour(at, vec2i(1, 0)), as_neighbour(at, vec2i(-1, 0)), as_neighbour(at, vec2i(0, 1)), as_neighbour(at, vec2i(0, -1)));
  var best = Match(vec3f(0), index_of(any_source(random)), 1e30);
  var least = 1e30;
  var attempt = 0;
  loop {
    random = hashed(random);
    let scatter = vec2f(vec2u(random, random >> 16) & vec2u(0xffff)) / 32767.5 - 1;
    var source: vec2i;
    if attempt < 4 {
      source = beside[attempt];
    } else if attempt < 8 {
      source = as_neighbour(at, vec2i(round(scatter * f32((1 << u32(attempt - 3)) - 2))));
    } else if attempt == 8 {
      source = any_source(random);
    } else {
      source = position_of(best.source) + vec2i(round(scatter * f32(24 >> u32(2 * (attempt - 9))) * 1.4));
    }
    source = inside(source);
    if places[index_of(source)] == SOURCE {
      let tried = compare(at, source);
      // Pieces that are copied whole stay sharp.
      let agreeing = i32(all(source == beside[0])) + i32(all(source == beside[1])) + i32(all(source == beside[2])) + i32(all(source == beside[3]));
      let price = tried.cost * (1 - 0.07 * f32(agreeing));
      if price < least {
        least = price;
        best = tried;
      }
    }
    attempt++;
    continuing { break if attempt == 12; }
  }
  matches[listed(number)] = best;
}

// `earlier` is of the coarser level, which has no match beside where the picture is empty.
@compute @workgroup_size(64)
fn enlarge(@builtin(global_invocation_id) id: vec3u) {
  let number = number_of(id);
  if number < 0 {
    return;
  }
  let at = position_of(listed(number));
  let coarse = earlier[(at.y / 2) * request.other_width + at.x / 2];
  let source = 2 * vec2i(coarse.source % request.other_width, coarse.source / request.other_width) + (at & vec2i(1));
  matches[listed(number)] = Match(coarse.lift, index_of(source), coarse.cost);
  if coarse.cost == 0 {
    matches[listed(number)] = Match(vec3f(0), index_of(any_source(hashed(u32(number)))), 1e6);
  }
}

// Patches count for more the better they match, and the nearer they are to the rim.
@compute @workgroup_size(64)
fn paint(@builtin(global_invocation_id) id: vec3u) {
  let number = number_of(id);
  if number < 0 || places[listed(number)] <= 0 {
    return;
  }
  let index = listed(number);
  var sum = vec4f(0);
  var total = 0.0;
  var offset = vec2i(-2);
  loop {
    let near = index_of(inside(position_of(index) + offset));
    let found = earlier[near];
    let depth = places[near];
    if depth != EMPTY {
      let weight = exp2(0.5 * f32(places[index] - max(depth, 0))) / ((found.cost + 20) * (found.cost + 20));
      sum += (pixels[found.source + index - near] + vec4f(found.lift, 0)) * weight;
      total += weight;
    }
    offset = select(offset + vec2i(1, 0), vec2i(-2, offset.y + 1), offset.x == 2);
    continuing { break if offset.y > 2; }
  }
  store(index, sum / total, 2);
}
