// Adds six segments to the track of a brush. Their ends are x, y, radius and strength in the
// document, where a pixel at a depth of 1 measures params.side.

fn covered(position: vec2f, side: f32, start: vec4f, end: vec4f) -> f32 {
  let along = end.xy - start.xy;
  let share = dot(position - start.xy, along) / (dot(along, along) + 1e-12);
  let nearest = start + (end - start) * saturate(share);
  // A brush that is finer than a pixel grows fainter instead of thinner.
  let radius = max(nearest.z, side / 2);
  let depth = radius + side / 2 - distance(position, nearest.xy);
  let ramp = saturate(depth / (radius * (1 - params.hardness) + side));
  return ramp * ramp * (3 - 2 * ramp) * nearest.w * nearest.z / radius;
}

fn pixel(at: vec2i) -> vec4f {
  let centre = vec3f(vec2f(at) + 0.5, 1);
  let distant = max(dot(params.depth, centre), 1e-6);
  let position = vec2f(dot(params.across, centre), dot(params.down, centre)) / distant;
  let side = params.side / (distant * sqrt(distant));
  var most = earlier(at).r;
  most = max(most, covered(position, side, params.from_0, params.to_0));
  most = max(most, covered(position, side, params.from_1, params.to_1));
  most = max(most, covered(position, side, params.from_2, params.to_2));
  most = max(most, covered(position, side, params.from_3, params.to_3));
  most = max(most, covered(position, side, params.from_4, params.to_4));
  most = max(most, covered(position, side, params.from_5, params.to_5));
  return vec4f(most, 0, 0, 0);
}
