fn blend_if(own: vec3f, below: vec4f) -> f32 {
  return 1;
}

fn unskipped(changed: vec3f, below: vec4f) -> vec3f {
  return changed;
}
