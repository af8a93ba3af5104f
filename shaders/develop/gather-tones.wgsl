// Sums the pixels of the guide in each cell. There are PLANES of cells, one below the other, each
// for four tones, and a last one that has the cell's weight and how dark its darkest pixels are.

// How far a pixel of each tone is drawn towards a neighbour: all the way to one that is near it,
// and not at all across an edge.
fn pulls(differences: vec4f) -> vec4f {
  return differences * (1 - smoothstep(vec4f(1), vec4f(3.5), abs(differences) / params.tone_step));
}

fn pixel(at: vec2i) -> vec4f {
  let rows = size().y / (PLANES + 1);
  let plane = at.y / rows;
  let corner = vec2i(at.x, at.y - plane * rows) * params.side;
  let tones = (f32(3 * plane) + vec4f(0, 1, 2, 3)) * params.tone_step;
  var sum = vec4f(0);
  var within = vec2i(0);
  loop {
    let weighted = guide(corner + within);
    let light = weighted.rg / max(weighted.a, 1e-12);
    let tone = min(tone_of(light.r), 3 * PLANES * params.tone_step);
    let darkness = 1 / (light.g + params.darkest);
    let cubed = darkness * darkness * darkness;
    sum += weighted.a * select(pulls(tone - tones), vec4f(1, cubed * cubed, 0, 0), plane == PLANES);
    within = select(within + vec2i(1, 0), vec2i(0, within.y + 1), within.x == params.side - 1);
    continuing { break if within.y == params.side; }
  }
  return sum;
}
