// For each cell of a page: its mean luma, its darkest pixel, and its darkest square of four.

fn pixel(at: vec2i) -> vec4f {
  var tones = vec3f(0, 1, 1);
  for (var y = 0; y < params.cell; y += 2) {
    for (var x = 0; x < params.cell; x += 2) {
      let corner = (at - params.margin) * params.cell + vec2i(x, y);
      let four = vec4f(
        luma_on_paper(source(corner)),
        luma_on_paper(source(corner + vec2i(1, 0))),
        luma_on_paper(source(corner + vec2i(0, 1))),
        luma_on_paper(source(corner + 1)),
      );
      let mean = dot(four, vec4f(0.25));
      tones = vec3f(tones.x + mean, min(tones.y, min(min(four.x, four.y), min(four.z, four.w))), min(tones.z, mean));
    }
  }
  return vec4f(tones.x * 4 / f32(params.cell * params.cell), tones.yz, 1);
}
