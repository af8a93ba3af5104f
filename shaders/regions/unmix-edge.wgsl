// A pixel near the edge is a mix of a colour from inside the mask and one from outside. Each is
// taken from the sure pixels around it, the nearer and the more like it the more, and its place
// between the two is its cover. The result is the cover, and how far it can be trusted.

const NOISE = 0.0004;

fn pixel(at: vec2i) -> vec4f {
  let own = classes(at);
  if own.a != 0.5 {
    return vec4f(own.a, 1, 0, 1);
  }
  var inner = vec4f(0);
  var outer = vec4f(0);
  var index = 0;
  loop {
    let near = classes(at + vec2i(offsets(2 * index), offsets(2 * index + 1)));
    let apart = near.rgb - own.rgb;
    let unlike = dot(apart, apart) + 4 * NOISE;
    let sample = vec4f(near.rgb, 1) * (closeness(index) / (unlike * unlike));
    inner += sample * f32(near.a == 1);
    outer += sample * f32(near.a == 0);
    index++;
    continuing { break if index == SAMPLES; }
  }
  let back = outer.rgb / max(outer.a, 1e-9);
  let span = inner.rgb / max(inner.a, 1e-9) - back;
  let contrast = dot(span, span);
  let cover = saturate(dot(own.rgb - back, span) / (contrast + 1e-9));
  let miss = own.rgb - back - cover * span;
  let trust = contrast / (contrast + 4 * NOISE + 4 * dot(miss, miss));
  return vec4f(cover, select(0, trust, min(inner.a, outer.a) > 0), 0, 1);
}
