// Fills the hole from the picture itself. Each cell of `matches` has what to add to the colour, and
// the number of the cell to copy from, counted from 1. Three cells each way blend, by a B-spline.

fn pixel(at: vec2i) -> vec4f {
  let own = source(at);
  let cover = saturate(coverage(at).r);
  if cover <= 0 {
    return own;
  }
  let place = (vec2f(at) + 0.5) / params.cell - params.corner;
  var sum = vec4f(0);
  var offset = vec2i(-1);
  loop {
    let cell = clamp(vec2i(floor(place)) + offset, vec2i(0), matches_size() - 1);
    let found = matches(cell);
    let number = i32(found.a) - 1;
    let apart = abs(floor(place) + vec2f(offset) + 0.5 - place);
    let spline = select(0.5 * (1.5 - apart) * (1.5 - apart), 0.75 - apart * apart, apart < vec2f(0.5));
    if number >= 0 {
      let shift = vec2i(number % matches_size().x, number / matches_size().x) - cell;
      let copied = source(at + vec2i(floor(vec2f(shift) * params.cell + 0.5)));
      let weight = spline.x * spline.y;
      sum += vec4f(to_tones(copied.rgb) + found.rgb, 1) * weight * weight;
    }
    offset = select(offset + vec2i(1, 0), vec2i(-1, offset.y + 1), offset.x == 1);
    continuing { break if offset.y > 1; }
  }
  if sum.a <= 0 {
    return own;
  }
  let alpha = mix(own.a, 1, cover);
  return vec4f(mix(own.rgb, from_tones(sum.rgb / sum.a), cover / alpha), alpha);
}
