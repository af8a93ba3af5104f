// Each site's reading, and which of red and blue it is, with a border of one pattern all round.

fn pixel(at: vec2i) -> vec4f {
  let site = within_area(at - PERIOD);
  let color = color_at(site);
  return vec4f(evened(vec4f(reading_at(site) * dot(color, params.gains))).x, color.rb, 0);
}
