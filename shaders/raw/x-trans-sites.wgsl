// Each site's reading, which of red and blue it is, and its place in the pattern.

fn pixel(at: vec2i) -> vec4f {
  let site = within_area(out_of_blocks(at));
  let color = color_at(site);
  let reading = evened(vec4f(reading_at(site) * dot(color, params.gains))).x;
  return vec4f(reading, color.rb, f32(place_in_pattern(site)));
}
