// The sRGB curve for values from 0 to 1, or with HEADROOM from 0 up. On a software adapter pow is
// slow, so up to 1 it gets Chebyshev fits, each within 2.2e-6: a seventh of a level at 16 bits.

// base ^ 2.4
fn rising_curve(base: vec3f) -> vec3f {
  if SOFTWARE && !HEADROOM {
    let s = sqrt(base);
    return base * base * (0.0322248342 + s * (1.37699993 + s * (-0.990362926 + s * (1.20662314 +
      s * (-1.01308013 + s * (0.489505534 + s * -0.101911216))))));
  } else {
    return pow(base, vec3f(2.4));
  }
}

// 1.055 * linear ^ (1 / 2.4) - 0.055
fn flattening_curve(linear: vec3f) -> vec3f {
  if SOFTWARE && !HEADROOM {
    let q = sqrt(sqrt(linear));
    return -0.0597390114 + q * (0.141958263 + q * (1.35457265 + q * (-0.825280017 +
      q * (0.621002284 + q * (-0.294247637 + q * 0.0617343075)))));
  } else {
    return 1.055 * pow(linear, vec3f(1 / 2.4)) - 0.055;
  }
}

fn to_linear(encoded: vec3f) -> vec3f {
  let curved = rising_curve(encoded * (1 / 1.055) + 0.055 / 1.055);
  return select(curved, encoded * (1 / 12.92), encoded <= vec3f(0.04045));
}

fn to_encoded(unlimited: vec3f) -> vec3f {
  var linear: vec3f;
  if HEADROOM {
    linear = max(unlimited, vec3f(0));
  } else {
    linear = limit(unlimited.rgbb).rgb;
  }
  return select(flattening_curve(linear), linear * 12.92, linear <= vec3f(0.0031308));
}
