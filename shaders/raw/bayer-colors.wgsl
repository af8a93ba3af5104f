// A site's colours, from its own reading and the differences at or beside it.

fn pixel(at: vec2i) -> vec4f {
  let site = site_of(at);
  let cell = into_blocks(site >> vec2u(1));
  let lane = select(vec4f(0), vec4f(1), vec4i((site.y & 1) * 2 + (site.x & 1)) == vec4i(0, 1, 2, 3));
  let here = differences(cell);
  let at_red = (here.xy + differences(cell + (site & vec2i(1))).xy) / 2;
  let at_blue = (here.zw + differences(cell + (site & vec2i(1)) - 1).zw) / 2;
  let difference = mix(at_red, at_blue, dot(lane, vec4f(0, 0.5, 0.5, 1)));
  let green = dot(cells(cell), lane) + dot(difference, lane.xw);
  return vec4f(unevened(green - vec3f(difference.x, 0, difference.y)) / params.gains.rgb, 0);
}
