// A gradient of params.stop_count stops, each a position and then a colour weighted by alpha.

fn stop_color(stop: i32) -> vec4f {
  let first = stop * 5 + 1;
  return vec4f(stops(first), stops(first + 1), stops(first + 2), stops(first + 3));
}

// The colour at a position from 0 to 1, weighted by its alpha.
fn gradient_at(position: f32) -> vec4f {
  var next = 1;
  var last = params.stop_count - 1;
  while next < last {
    let middle = (next + last) / 2;
    if position >= stops(middle * 5) {
      next = middle + 1;
    } else {
      last = middle;
    }
  }
  let start = stops(next * 5 - 5);
  let end = stops(next * 5);
  let along = select(saturate((position - start) / max(end - start, 1e-9)), 1, position >= end);
  return mix(stop_color(next - 1), stop_color(next), along);
}
