// The track of an oval nib. In the table's coordinates the nib is round.

fn pixel(at: vec2i) -> vec4f {
  let centre = (vec2f(at) + 0.5) * params.pixel_side + params.top_left;
  let point = vec2f(dot(centre, params.along), dot(centre, params.aside));
  var nearest = vec2f(1e9, 0);
  for (var index = 0; index < params.last; index += 2) {
    let start = vec2f(track(index), track(index + 1));
    let step = vec2f(track(index + 2), track(index + 3)) - start;
    let away = point - start - step * saturate(dot(point - start, step) / (dot(step, step) + 1e-12));
    nearest = select(nearest, away, dot(away, away) < dot(nearest, nearest));
  }
  let gap = max(length(nearest), 1e-6);
  // How fast the gap grows from pixel to pixel.
  let slope = max(length(nearest.x * params.along + nearest.y * params.aside) / gap, 1);
  let coverage = saturate(0.5 - (gap - params.radius) / (slope * params.pixel_side));
  return vec4f(params.color.rgb, params.color.a * coverage);
}
