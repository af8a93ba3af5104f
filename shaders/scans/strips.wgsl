// The mean luma of each row of each upright strip of a page. With SIDEWAYS, x and y change places.

fn pixel(at: vec2i) -> vec4f {
  var sum = 0.0;
  for (var step = 0; step < params.strip; step++) {
    let place = vec2i(at.x * params.strip + step, at.y);
    sum += luma_on_paper(source(select(place, place.yx, SIDEWAYS)));
  }
  return vec4f(vec3f(sum / f32(params.strip)), 1);
}
