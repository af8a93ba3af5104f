// How much darker a pixel is than the paper both above and below it. Shading, the edge of the sheet
// and a horizon are light on one side only, and so count for nothing.

const GRAIN = 0.02;

fn pixel(at: vec2i) -> vec4f {
  var paper = vec2f(0);
  for (var away = 1; away <= REACH; away++) {
    paper = max(paper, vec2f(strips(at - vec2i(0, away)).r, strips(at + vec2i(0, away)).r));
  }
  let darker = min(paper.x, paper.y) - strips(at).r - GRAIN;
  return vec4f(vec3f(max(darker, 0) / (max(paper.x, paper.y) + 0.1)), 1);
}
