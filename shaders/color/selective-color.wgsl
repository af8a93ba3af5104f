// The table has, for each range, what it adds to cyan, magenta and yellow. They are what red, green and blue lack.
fn change_by(range: i32, color: vec3f) -> vec3f {
  let ink = vec3f(inks(range * 3), inks(range * 3 + 1), inks(range * 3 + 2));
  return clamp(-ink * select(vec3f(1), 1 - color, params.relative), -color, 1 - color);
}

fn pixel(at: vec2i) -> vec4f {
  let given = source(at);
  let color = saturate(given.rgb);
  let top = max(color.r, max(color.g, color.b));
  let bottom = min(color.r, min(color.g, color.b));
  let primaries = color - max(color.gbr, color.brg);
  let secondaries = min(color.gbr, color.brg) - color;
  var shares = array(
    primaries.r, secondaries.b, primaries.g, secondaries.r, primaries.b, secondaries.g,
    2 * bottom - 1, 1 - abs(top - 0.5) - abs(bottom - 0.5), 1 - 2 * top,
  );
  var changed = given.rgb;
  for (var range = 0; range < 9; range++) {
    changed += max(shares[range], 0) * change_by(range, color);
  }
  return vec4f(changed, given.a);
}
