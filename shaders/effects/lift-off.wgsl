// The colour that, with the alpha of `alone` and in normal mode, makes the backdrop into `result`.

fn pixel(at: vec2i) -> vec4f {
  let alpha = alone(at).a;
  let under = backdrop(at);
  let shown = result(at);
  let color = (shown.rgb * shown.a - under.rgb * under.a * (1 - alpha)) / alpha;
  return select(vec4f(0), vec4f(color, alpha), alpha > 1e-4);
}
