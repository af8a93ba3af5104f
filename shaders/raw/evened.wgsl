// Colours are interpolated as differences from green, which vary least once the light is balanced
// and its range is evened out. The offset keeps the noise about black from counting for too much.

const OFFSET = 0.04;

fn evened(light: vec4f) -> vec4f {
  return sqrt(max(light + OFFSET, vec4f(0)));
}

fn unevened(value: vec3f) -> vec3f {
  return value * abs(value) - OFFSET;
}
