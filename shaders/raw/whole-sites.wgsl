// As sites.wgsl, for a file that has every colour at every site, with the black taken off.

fn color_at(at: vec2i) -> vec4f {
  return vec4f(1);
}

fn reading_at(at: vec2i) -> vec4f {
  return stored(at + params.area.xy) * params.to_full;
}
