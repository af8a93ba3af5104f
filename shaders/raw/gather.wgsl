// The mean of each colour in a square of sites.

fn pixel(at: vec2i) -> vec4f {
  let first = clamp(site_of(at), vec2i(0), params.area.zw - SIDE);
  var sum = vec4f(0);
  var count = vec4f(0);
  var index = 0;
  loop {
    let site = first + vec2i(index % SIDE, index / SIDE);
    let color = color_at(site);
    sum += color * reading_at(site);
    count += color;
    index++;
    continuing { break if index == SIDE * SIDE; }
  }
  return sum / max(count, vec4f(1));
}
