// The table has seven numbers for each range: where it starts, how far from there its other three
// edges are, all in sixths of a turn, and its changes of hue, saturation and lightness.
fn changes_at(hue: f32) -> vec3f {
  var sum = vec3f(0);
  for (var at = 0; at < 42; at += 7) {
    let along = fract((hue - ranges(at)) / 6) * 6;
    let rising = (along + 1e-4) / (ranges(at + 1) + 1e-4);
    let falling = (ranges(at + 3) - along + 1e-4) / (ranges(at + 3) - ranges(at + 2) + 1e-4);
    sum += saturate(min(rising, falling)) * vec3f(ranges(at + 4), ranges(at + 5), ranges(at + 6));
  }
  return sum;
}

fn pixel(at: vec2i) -> vec4f {
  let given = source(at);
  let color = saturate(given.rgb);
  let top = max(color.r, max(color.g, color.b));
  let bottom = min(color.r, min(color.g, color.b));
  let hue = hue_of(color, top, top - bottom);
  let changes = select(changes_at(hue), vec3f(0), COLORIZE);

  // A range's lightness draws the channels together, and the whole picture's fades them to white or black.
  let lift = clamp(changes.z, -1, 1);
  let drawn = mix(vec2f(top, bottom), vec2f(select(bottom, top, lift > 0)), abs(lift));
  let ends = mix(drawn, vec2f(step(0, params.lightness)), abs(params.lightness));
  let lightness = (ends.x + ends.y) / 2;
  let room = min(lightness, 1 - lightness);
  if (COLORIZE) {
    return vec4f(lightness + pure_hue(params.sixths) * params.saturation * room, given.a);
  }
  let overall = min((ends.x - ends.y) / 2 * (1 + params.saturation), room);
  let reach = min(overall * max(1 + changes.y, 0), room);
  return vec4f(lightness + pure_hue(hue + changes.x + params.sixths) * reach, given.a);
}
