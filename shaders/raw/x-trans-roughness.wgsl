// How fast the differences change along their own axes.

fn pixel(at: vec2i) -> vec4f {
  let across = abs(differences(at + vec2i(1, 0)).xy - differences(at - vec2i(1, 0)).xy);
  let down = abs(differences(at + vec2i(0, 1)).zw - differences(at - vec2i(0, 1)).zw);
  return vec4f(across.x + across.y, down.x + down.y, 0, 0);
}
