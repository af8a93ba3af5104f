// Green less red and green less blue, judged across and then down. Every line has all three colours.

fn pixel(at: vec2i) -> vec4f {
  var entry = i32(sites(at).w) * (2 * REACH + 1) * 4;
  var sum = vec4f(0);
  var step = -REACH;
  loop {
    let readings = vec2f(sites(at + vec2i(step, 0)).x, sites(at + vec2i(0, step)).x);
    sum += readings.xxyy * vec4f(weights(entry), weights(entry + 1), weights(entry + 2), weights(entry + 3));
    entry += 4;
    step++;
    continuing { break if step > REACH; }
  }
  return sum;
}
