// A site's colours, from its own reading and the differences around it.

fn pixel(at: vec2i) -> vec4f {
  let site = into_blocks(site_of(at));
  let sums = differences(site);
  let difference = sums.xy / sums.z;
  let own = sites(site);
  let green = own.x + dot(difference, own.yz);
  return vec4f(unevened(green - vec3f(difference.x, 0, difference.y)) / params.gains.rgb, 0);
}
