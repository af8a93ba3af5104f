// Measures blocks of 8 by 8 pixels. Each gets four outputs in a row. The first three have the mean
// power of its slow, middling and fast waves, from half of them. The last has the block's
// brightness, the power of the other half, and the share of its values that are clipped.
// Noise in the two halves is independent, so choosing by one does not bias the other.

fn pixel(at: vec2i) -> vec4f {
  let corner = vec2i(lefts(at.x / 4), tops(at.y));
  let band = at.x % 4;
  var rows: array<Eight, 8>;
  var clipped = 0.0;
  for (var y = 0; y < 8; y++) {
    var row: Eight;
    for (var x = 0; x < 8; x++) {
      let color = source(corner + vec2i(x, y));
      row[x] = color.rgb;
      let at_ends = abs(abs(OPPONENTS * color.rgb - 0.5) - 0.5) < vec3f(1e-4);
      clipped += select(dot(vec3f(at_ends), vec3f(1.0 / 3)), 64, color.a == 0);
    }
    rows[y] = to_waves(row);
  }
  var power = vec3f(0);
  var count = 0.0;
  var brightness = 0.0;
  for (var u = 0; u < 8; u++) {
    var waves = to_waves(Eight(
      rows[0][u], rows[1][u], rows[2][u], rows[3][u], rows[4][u], rows[5][u], rows[6][u], rows[7][u],
    ));
    brightness = select(brightness, brightness_of(waves[0] / 8), u == 0);
    for (var v = 0; v < 8; v++) {
      let speed = u + v;
      let its_band = select(i32(speed > 2) + i32(speed > 6), 3, speed % 2 == 1);
      // Texture shows most in the slow waves, so they count most towards roughness.
      let counts = f32(its_band == band && speed > 0) * select(1, 1 / f32(speed + 2), band == 3);
      power += counts * waves[v] * waves[v];
      count += counts;
    }
  }
  power /= count;
  return select(vec4f(power, 0), vec4f(brightness, dot(power, vec3f(1)), clipped / 64, 0), band == 3);
}
