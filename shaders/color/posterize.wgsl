fn pixel(at: vec2i) -> vec4f {
  let color = source(at);
  // Photoshop counts 256 values to white. The margin is for those that fall exactly on a step.
  let stair = floor(saturate(color.rgb) * params.scale * params.levels + 1e-4);
  return vec4f(min(stair / (params.levels - 1), vec3f(1)), color.a);
}
