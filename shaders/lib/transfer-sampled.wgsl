// A curve given as params.curve_length rising samples for each channel.
// Beyond white it goes on as params.curve_power.

fn sample_curve(encoded: f32, channel: i32) -> f32 {
  let position = saturate(encoded) * f32(params.curve_length - 1);
  let index = min(i32(position), params.curve_length - 2);
  let first = channel * params.curve_length + index;
  return mix(curve_samples(first), curve_samples(first + 1), position - f32(index));
}

// Searching the same samples makes the round trip exact, which a second table would not.
fn invert_curve(linear: f32, channel: i32) -> f32 {
  let start = channel * params.curve_length;
  var low = 0;
  var high = params.curve_length - 1;
  while high - low > 1 {
    let middle = (low + high) / 2;
    let below = curve_samples(start + middle) <= linear;
    low = select(low, middle, below);
    high = select(middle, high, below);
  }
  let floor_value = curve_samples(start + low);
  let within = (linear - floor_value) / (curve_samples(start + high) - floor_value);
  return (f32(low) + saturate(within)) / f32(params.curve_length - 1);
}

fn white_light() -> vec3f {
  let length = params.curve_length;
  return vec3f(curve_samples(length - 1), curve_samples(2 * length - 1), curve_samples(3 * length - 1));
}

fn to_linear(encoded: vec3f) -> vec3f {
  let linear = vec3f(sample_curve(encoded.r, 0), sample_curve(encoded.g, 1), sample_curve(encoded.b, 2));
  if HEADROOM || FLOAT_CURVE {
    return select(linear, linear * pow(max(encoded, vec3f(1)), vec3f(params.curve_power)), encoded > vec3f(1));
  } else {
    return linear;
  }
}

fn to_encoded(linear: vec3f) -> vec3f {
  let encoded = vec3f(invert_curve(linear.r, 0), invert_curve(linear.g, 1), invert_curve(linear.b, 2));
  if HEADROOM || FLOAT_CURVE {
    let whites = linear / white_light();
    return select(encoded, pow(max(whites, vec3f(1)), vec3f(1 / params.curve_power)), whites > vec3f(1));
  } else {
    return encoded;
  }
}
