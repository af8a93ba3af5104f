// The first half of a distance to a shape with soft edges. A pixel that the shape covers in part
// counts as further off by its gap, which is the share not covered. Gives the offset and gap of two
// pixels in the row: the nearest from here, and the nearest from params.radius above or below.

const FAR = 1e4;

fn pixel(at: vec2i) -> vec4f {
  let radius = f32(params.radius);
  var found = vec4f(FAR, 0, FAR, 0);
  var least = vec2f(FAR);
  for (var offset = 0; offset <= params.radius; offset++) {
    let covered = max(shape(at - vec2i(offset, 0)).r, shape(at + vec2i(offset, 0)).r);
    let candidate = vec2f(f32(offset), 1 - covered);
    let costs = vec2f(candidate.x, length(vec2f(candidate.x, radius))) + candidate.y;
    let better = (costs < least) & vec2(covered > 0.002);
    found = select(found, candidate.xyxy, better.xxyy);
    least = select(least, costs, better);
    if covered >= 1 {
      break;
    }
  }
  return found;
}
