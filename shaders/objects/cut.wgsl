// One level of the search for an object. Its colours and the background's are counted, in each of a
// few zones, and give each pixel a price for being in the object. The cheapest outline, which also
// pays for its length except where it follows an edge, is found by primal-dual steps. Counts are
// integers and no step reads a neighbour that it writes, so there are no races.

struct Request {
  width: i32,
  height: i32,
  // Of the level that is read from.
  other_width: i32,
  other_height: i32,
  // What a pixel's length of outline costs.
  stiffness: f32,
  // Makes the object cheaper everywhere.
  eagerness: f32,
  // How much the object's present shape counts.
  inertia: f32,
  // 1 if a box says where the object is, and 0 if only strokes do.
  boxed: f32,
}

struct Pixel {
  // The contrast that has to be crossed to get here: from beyond the box, from a stroke on the
  // object, and from a stroke on the background.
  crossed: vec3f,
  // How far it is in the object, and the same carried a step further.
  share: f32,
  ahead: f32,
  price: f32,
}

@group(0) @binding(0) var<storage, read> request: Request;
// The colour, and a price that comes from the box and the strokes.
@group(0) @binding(1) var<storage, read> colors: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> pixels: array<Pixel>;
// For each pixel the four flows to the neighbours after it, and then the most that they can be.
@group(0) @binding(3) var<storage, read_write> edges: array<vec4f>;
// Pairs, of the background and the object, for each bin of each zone. Then each zone's totals, and the contrast.
@group(0) @binding(4) var<storage, read_write> counts: array<atomic<u32>>;
@group(0) @binding(5) var<storage, read> coarser: array<Pixel>;

const BINS = 20;
const ZONES = 4;
// The last two zones are the whole picture. In the second the bins are wide, since a colour that is
// too rare to judge by itself is likely to go with those like it.
const WIDE_BINS = 0.3;
const TOTALS = 2 * (ZONES * ZONES + 2) * BINS * BINS * BINS;
const CONTRAST = TOTALS + 2 * (ZONES * ZONES + 2);
const CERTAIN = 100.0;
const FAR = 1000.0;
// A smaller change of colour is noise or shading.
const GRAIN = 0.03;
const STEPS = array(vec2i(1, 0), vec2i(0, 1), vec2i(1, 1), vec2i(-1, 1));

// Every entry point calls it, and so has the same bindings.
fn position_of(id: vec3u) -> vec2i {
  _ = &colors;
  _ = &pixels;
  _ = &edges;
  _ = &counts;
  _ = &coarser;
  return vec2i(i32(id.x) % request.width, i32(id.x) / request.width);
}

fn is_inside(at: vec2i) -> bool {
  return all(at >= vec2i(0)) && at.x < request.width && at.y < request.height;
}

fn index_of(at: vec2i) -> i32 {
  return clamp(at.y, 0, request.height - 1) * request.width + clamp(at.x, 0, request.width - 1);
}

// Lightness and two hues, in bins. Hue tells more, so it has finer ones.
fn binned(color: vec3f) -> vec3f {
  let grey = dot(color, vec3f(0.3, 0.5, 0.2));
  let hue = vec2f(color.r - color.g, 0.5 * (color.r + color.g) - color.b) / (grey + 0.25);
  let spread = 0.5 + 0.75 * hue / (0.5 + abs(hue));
  return clamp(vec3f(0.15 + 0.7 * grey, spread) * (BINS - 1), vec3f(0), vec3f(BINS - 1.001));
}

fn zoned(at: vec2i) -> vec2f {
  return (vec2f(at) + 0.5) / vec2f(f32(request.width), f32(request.height)) * (ZONES - 1);
}

struct Corner {
  index: i32,
  weight: f32,
}

fn bin_corner(color: vec3f, corner: i32, is_wide: bool) -> Corner {
  let place = binned(color) * select(1, WIDE_BINS, is_wide);
  let side = vec3i(corner, corner >> 1, corner >> 2) & vec3i(1);
  let bin = vec3i(place) + side;
  let near = abs(vec3f(1 - side) - fract(place));
  return Corner((bin.z * BINS + bin.y) * BINS + bin.x, near.x * near.y * near.z);
}

// The fifth and sixth corners are the last two zones.
fn zone_corner(place: vec2f, corner: i32) -> Corner {
  let side = vec2i(corner, corner >> 1) & vec2i(1);
  let zone = vec2i(place) + side;
  let near = abs(vec2f(1 - side) - fract(place));
  return Corner(select(zone.y * ZONES + zone.x, ZONES * ZONES + corner - 4, corner >= 4), select(near.x * near.y, 1, corner >= 4));
}

fn apart(at: vec2i, step: vec2i) -> f32 {
  let own = colors[index_of(at)].rgb;
  let near = colors[index_of(at + step)].rgb;
  // Edges in shade are fainter.
  let change = (own - near) / (0.5 + dot(own + near, vec3f(1.0 / 6)));
  let hue = change - dot(change, vec3f(1.0 / 3));
  return dot(change, change) + 3 * dot(hue, hue);
}

@compute @workgroup_size(64)
fn begin(@builtin(global_invocation_id) id: vec3u) {
  if is_inside(position_of(id)) {
    let known = colors[id.x].a;
    pixels[id.x] = Pixel(select(vec3f(FAR), vec3f(0), vec3(known == CERTAIN, (known < -CERTAIN), (known > CERTAIN))), 0, 0, 0);
  }
}

// Carries the distances along one line, there and back.
fn sweep(start: vec2i, step: vec2i, length: i32) {
  var carried = vec3f(FAR);
  for (var turn = 0; turn < 2 * length; turn++) {
    let way = select(step, -step, turn >= length);
    let at = start + step * min(turn, 2 * length - 1 - turn);
    let index = index_of(at);
    let crossed = max(sqrt(apart(at, -way)) - GRAIN, 0) + 0.1 / f32(request.width + request.height);
    carried = min(carried + crossed, pixels[index].crossed);
    pixels[index].crossed = carried;
  }
}

@compute @workgroup_size(64)
fn sweep_rows(@builtin(global_invocation_id) id: vec3u) {
  _ = position_of(id);
  if i32(id.x) < request.height {
    sweep(vec2i(0, i32(id.x)), STEPS[0], request.width);
  }
}

@compute @workgroup_size(64)
fn sweep_columns(@builtin(global_invocation_id) id: vec3u) {
  _ = position_of(id);
  if i32(id.x) < request.width {
    sweep(vec2i(i32(id.x), 0), STEPS[1], request.height);
  }
}

// From 1 where a stroke is reached more easily than its rival is, to 0.
fn claim(own: f32, rival: f32) -> f32 {
  let ratio = own / (0.05 + 0.7 * min(rival, 1.5));
  return exp(-ratio * ratio);
}

// What is reached from a known place without crossing an edge goes with it, whatever its colour.
fn price_of_place(index: u32) -> f32 {
  let crossed = pixels[index].crossed;
  let outside = min(crossed.x, crossed.z);
  let between = (crossed.y - outside) / (crossed.y + outside + 0.05);
  // In a box a stroke is a correction, and says nothing of the rest of the object.
  let kept = mix(1.5 * between, -6 * claim(crossed.y, outside), request.boxed);
  return colors[index].a + 2 * exp(-outside / 0.055) + 6 * claim(crossed.z, min(crossed.x, crossed.y)) + kept;
}

// Before any outline is known, the object is what the box and the strokes favour.
@compute @workgroup_size(64)
fn guess(@builtin(global_invocation_id) id: vec3u) {
  if is_inside(position_of(id)) {
    let share = f32(price_of_place(id.x) < request.eagerness - 0.35 * (1 - request.boxed));
    pixels[id.x].share = share;
    pixels[id.x].ahead = share;
  }
}

@compute @workgroup_size(64)
fn enlarge(@builtin(global_invocation_id) id: vec3u) {
  let at = position_of(id);
  if !is_inside(at) {
    return;
  }
  var share = 0.0;
  for (var tap = 0; tap < 9; tap++) {
    let near = clamp((at + 2 * vec2i(tap % 3, tap / 3) - 2) >> vec2u(1), vec2i(0), vec2i(request.other_width, request.other_height) - 1);
    share += step(0.5, coarser[near.y * request.other_width + near.x].share) / 9;
  }
  pixels[id.x] = Pixel(vec3f(FAR), share, share, 0);
}

@compute @workgroup_size(64)
fn forget(@builtin(global_invocation_id) id: vec3u) {
  _ = position_of(id);
  for (var index = i32(id.x) * 16; index < min(i32(id.x) * 16 + 16, CONTRAST + 1); index++) {
    atomicStore(&counts[index], 0);
  }
}

@compute @workgroup_size(64)
fn count(@builtin(global_invocation_id) id: vec3u) {
  let at = position_of(id);
  if !is_inside(at) {
    return;
  }
  let color = colors[id.x];
  atomicAdd(&counts[CONTRAST], u32(1024 * (apart(at, STEPS[0]) + apart(at, STEPS[1]))));
  let side = i32(pixels[id.x].share > 0.5);
  // What is only thought to be background says less than what is known to be.
  let belief = select(select(0.3, 1, side == 1), 1, abs(color.a) >= CERTAIN) * select(1.0, 4.0, abs(color.a) > CERTAIN);
  for (var corner = 0; corner < 6; corner++) {
    let zone = zone_corner(zoned(at), corner);
    atomicAdd(&counts[TOTALS + 2 * zone.index + side], u32(256 * belief * zone.weight + 0.5));
    for (var other = 0; other < 8; other++) {
      let bin = bin_corner(color.rgb, other, corner == 5);
      let index = zone.index * BINS * BINS * BINS + bin.index;
      atomicAdd(&counts[2 * index + side], u32(256 * belief * zone.weight * bin.weight + 0.5));
    }
  }
}

fn pair_at(index: i32) -> vec2f {
  return vec2f(f32(atomicLoad(&counts[index])), f32(atomicLoad(&counts[index + 1])));
}

@compute @workgroup_size(64)
fn set_prices(@builtin(global_invocation_id) id: vec3u) {
  let at = position_of(id);
  if !is_inside(at) {
    return;
  }
  let color = colors[id.x];
  // How common the colour is in the background and in the object: near here, anywhere, and roughly.
  var alike = mat3x2f();
  var all_of = mat3x2f();
  for (var corner = 0; corner < 6; corner++) {
    let zone = zone_corner(zoned(at), corner);
    var sum = vec2f(0);
    for (var other = 0; other < 8; other++) {
      let bin = bin_corner(color.rgb, other, corner == 5);
      sum += pair_at(2 * (zone.index * BINS * BINS * BINS + bin.index)) * bin.weight;
    }
    alike[max(corner - 3, 0)] += sum * zone.weight;
    all_of[max(corner - 3, 0)] += pair_at(TOTALS + 2 * zone.index) * zone.weight;
  }
  let exactly = mix(alike[1] / (all_of[1] + 2560), alike[0] / (all_of[0] + 2560), vec2f(0.6, 0.3));
  let likely = 0.75 * log(exactly + 3e-4) + 0.6 * log(alike[2] / (all_of[2] + 2560) + 1e-3);
  let keeping = request.inertia * (1 - 2 * pixels[id.x].share);
  pixels[id.x].price = (likely.x - likely.y + price_of_place(id.x) + keeping - request.eagerness) / request.stiffness;

  let usual = f32(atomicLoad(&counts[CONTRAST])) / (1024 * f32(request.width * request.height)) + 1e-4;
  var most = vec4f(0);
  for (var way = 0; way < 4; way++) {
    let length = select(1, 1.414, way > 1);
    most[way] = f32(is_inside(at + STEPS[way])) * (0.03 + exp(-apart(at, STEPS[way]) / (usual * length))) / length;
  }
  edges[2 * id.x + 1] = most;
}

@compute @workgroup_size(64)
fn step_flows(@builtin(global_invocation_id) id: vec3u) {
  let at = position_of(id);
  if !is_inside(at) {
    return;
  }
  let near = vec4f(
    pixels[index_of(at + STEPS[0])].ahead,
    pixels[index_of(at + STEPS[1])].ahead,
    pixels[index_of(at + STEPS[2])].ahead,
    pixels[index_of(at + STEPS[3])].ahead,
  );
  let most = edges[2 * id.x + 1];
  edges[2 * id.x] = clamp(edges[2 * id.x] + 0.2 * (near - pixels[id.x].ahead), -most, most);
}

fn inflow(at: vec2i, way: i32) -> f32 {
  return select(0, edges[2 * index_of(at - STEPS[way])][way], is_inside(at - STEPS[way]));
}

@compute @workgroup_size(64)
fn step_shares(@builtin(global_invocation_id) id: vec3u) {
  let at = position_of(id);
  if !is_inside(at) {
    return;
  }
  let pull = dot(edges[2 * id.x], vec4f(1)) - inflow(at, 0) - inflow(at, 1) - inflow(at, 2) - inflow(at, 3);
  let before = pixels[id.x].share;
  let share = saturate(before + 0.4 * (pull - pixels[id.x].price));
  pixels[id.x].share = share;
  pixels[id.x].ahead = 2 * share - before;
}
