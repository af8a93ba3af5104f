// One function for each blend mode, on encoded values: `under` is the backdrop, `over` the source.

fn blend_normal(under: vec3f, over: vec3f) -> vec3f {
  return over;
}

fn blend_multiply(under: vec3f, over: vec3f) -> vec3f {
  return under * over;
}

fn blend_screen(under: vec3f, over: vec3f) -> vec3f {
  return under + over - under * over;
}

fn blend_overlay(under: vec3f, over: vec3f) -> vec3f {
  return blend_hard_light(over, under);
}

fn blend_darken(under: vec3f, over: vec3f) -> vec3f {
  return min(under, over);
}

fn blend_lighten(under: vec3f, over: vec3f) -> vec3f {
  return max(under, over);
}

// Dodge and burn jump at 0 and 1, so a value that is off by a rounding error must count as there.
const NEARLY_ZERO = vec3f(1e-6);

fn blend_color_dodge(under: vec3f, over: vec3f) -> vec3f {
  return select(min(vec3f(1), under / max(1 - over, NEARLY_ZERO)), vec3f(0), under < NEARLY_ZERO);
}

fn blend_color_burn(under: vec3f, over: vec3f) -> vec3f {
  return 1 - blend_color_dodge(1 - under, 1 - over);
}

fn blend_hard_light(under: vec3f, over: vec3f) -> vec3f {
  return select(blend_screen(under, 2 * over - 1), 2 * under * over, over <= vec3f(0.5));
}

fn blend_soft_light(under: vec3f, over: vec3f) -> vec3f {
  let lifted = select(sqrt(max(under, vec3f(0))), ((16 * under - 12) * under + 4) * under, under <= vec3f(0.25));
  return under + (2 * over - 1) * select(lifted - under, under * (1 - under), over <= vec3f(0.5));
}

fn blend_difference(under: vec3f, over: vec3f) -> vec3f {
  return abs(under - over);
}

fn blend_exclusion(under: vec3f, over: vec3f) -> vec3f {
  return under + over - 2 * under * over;
}

// The W3C's own weights, which are not those of luma.
fn luminosity_of(color: vec3f) -> f32 {
  return dot(color, vec3f(0.3, 0.59, 0.11));
}

fn lowest(color: vec3f) -> f32 {
  return min(color.r, min(color.g, color.b));
}

fn saturation_of(color: vec3f) -> f32 {
  return max(color.r, max(color.g, color.b)) - lowest(color);
}

// A colour that would leave 0..1 is drawn towards its grey until it fits.
fn with_luminosity(color: vec3f, luminosity: f32) -> vec3f {
  let tint = color - luminosity_of(color);
  let room = vec2f(luminosity, 1 - luminosity) / max(-vec2f(lowest(tint), lowest(-tint)), vec2f(1e-9));
  return luminosity + tint * saturate(min(room.x, room.y));
}

fn with_saturation(color: vec3f, saturation: f32) -> vec3f {
  let own = saturation_of(color);
  return select(vec3f(0), (color - lowest(color)) * saturation / max(own, 1e-6), own > 1e-6);
}

fn blend_hue(under: vec3f, over: vec3f) -> vec3f {
  return with_luminosity(with_saturation(over, saturation_of(under)), luminosity_of(under));
}

fn blend_saturation(under: vec3f, over: vec3f) -> vec3f {
  return with_luminosity(with_saturation(under, saturation_of(over)), luminosity_of(under));
}

fn blend_color(under: vec3f, over: vec3f) -> vec3f {
  return with_luminosity(over, luminosity_of(under));
}

fn blend_luminosity(under: vec3f, over: vec3f) -> vec3f {
  return with_luminosity(under, luminosity_of(over));
}

fn blend_add(under: vec3f, over: vec3f) -> vec3f {
  return under + over;
}

fn blend_subtract(under: vec3f, over: vec3f) -> vec3f {
  return under - over;
}

fn blend_divide(under: vec3f, over: vec3f) -> vec3f {
  return select(under / max(over, NEARLY_ZERO), vec3f(0), under < NEARLY_ZERO);
}

// What dissolves is the alpha.
fn blend_dissolve(under: vec3f, over: vec3f) -> vec3f {
  return over;
}

fn blend_linear_burn(under: vec3f, over: vec3f) -> vec3f {
  return under + over - 1;
}

fn blend_darker_color(under: vec3f, over: vec3f) -> vec3f {
  return select(under, over, luminosity_of(over - under) < -1e-6);
}

fn blend_lighter_color(under: vec3f, over: vec3f) -> vec3f {
  return select(under, over, luminosity_of(over - under) > 1e-6);
}

// Unlike in dodge and burn, a black or white source wins over any backdrop.
fn blend_vivid_light(under: vec3f, over: vec3f) -> vec3f {
  let burnt = select(blend_color_burn(under, 2 * over), vec3f(0), over < NEARLY_ZERO);
  let dodged = select(blend_color_dodge(under, 2 * over - 1), vec3f(1), 1 - over < NEARLY_ZERO);
  return select(dodged, burnt, over <= vec3f(0.5));
}

fn blend_linear_light(under: vec3f, over: vec3f) -> vec3f {
  return under + 2 * over - 1;
}

fn blend_pin_light(under: vec3f, over: vec3f) -> vec3f {
  return min(max(under, 2 * over - 1), 2 * over);
}

// Where the two add up to exactly 1, the backdrop decides.
fn blend_hard_mix(under: vec3f, over: vec3f) -> vec3f {
  return step(vec3f(1), under + over + select(-NEARLY_ZERO, NEARLY_ZERO, under > vec3f(0.5)));
}

fn blend_min(under: vec3f, over: vec3f) -> vec3f {
  return min(under, over);
}

fn blend_max(under: vec3f, over: vec3f) -> vec3f {
  return max(under, over);
}

fn blend_average(under: vec3f, over: vec3f) -> vec3f {
  return (under + over) / 2;
}
