// Makes the change to colour that was found in a copy SHRINKAGE times smaller.

fn change(at: vec2i) -> vec2f {
  return after(at).gb - before(at).gb;
}

fn pixel(at: vec2i) -> vec4f {
  let position = (vec2f(at) + 0.5) / SHRINKAGE - 0.5;
  let first = vec2i(floor(position));
  let part = fract(position);
  let colour = mix(
    mix(change(first), change(first + vec2i(1, 0)), part.x),
    mix(change(first + vec2i(0, 1)), change(first + 1), part.x),
    part.y,
  );
  return source(at) + vec4f(0, colour, 0);
}
