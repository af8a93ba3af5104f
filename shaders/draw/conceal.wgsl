// Replaces every pixel that a convex outline so much as touches. Nothing is mixed in, so a soft
// edge cannot carry what was there. A side is a line, scaled so that a pixel is one unit across it.

// A pixel that only borders on the outline stays, whatever rounding makes of the two.
const TOUCH = 0.002 - 0.5;

fn pixel(at: vec2i) -> vec4f {
  let within = at - params.origin;
  let centre = vec3f(vec2f(within) + 0.5, 1);
  let depths = vec4f(
    dot(params.first, centre),
    dot(params.second, centre),
    dot(params.third, centre),
    dot(params.fourth, centre),
  );
  let covered = all(vec2u(within) < vec2u(params.extent)) && all(depths > vec4f(TOUCH));
  return select(source(at), params.color, covered);
}
