// The luma that parts ink from paper in each cell.

// What is much darker than the paper far around is a filled shape, and not a shadow.
const DEEPEST_SHADOW = 0.48;
const DARKEST_PAPER = 0.12;
// Anything fainter is grain, or the other side of the sheet showing through.
const FAINTEST_SHARE = 0.15;
const FAINTEST = 0.08;

fn pixel(at: vec2i) -> vec4f {
  let paper = max(max(near(at).r, DEEPEST_SHADOW * far(at).r), DARKEST_PAPER);
  var darkest = vec2f(1);
  for (var tap = 0; tap < 9; tap++) {
    darkest = min(darkest, tones(at + vec2i(tap % 3, tap / 3) - 1).gb);
  }
  let has_ink = paper - darkest.y > max(FAINTEST_SHARE * paper, FAINTEST);
  return vec4f(vec3f(mix(select(0, darkest.x, has_ink), paper, params.level)), 1);
}
