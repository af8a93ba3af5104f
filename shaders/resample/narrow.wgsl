// Reduces along one axis. Each input is read once, and added to all the outputs that it touches.

var<private> sum0: Light;
var<private> sum1: Light;
var<private> sum2: Light;
var<private> sum3: Light;
var<private> sum4: Light;
var<private> sum5: Light;
var<private> totals_before: vec3f;
var<private> totals_after: vec3f;

// Once the inputs before the next output are used up, it adds nothing.
fn add_input(at: vec2i) {
  let due = remainder < params.period;
  let weight = weights(f32(due));
  let light = read_input(at, input_index - i32(!due));
  sum1 += light * weight.before.y;
  sum2 += light * weight.before.x;
  sum3 += light * weight.after.x;
  sum4 += light * weight.after.y;
  if REACH == 3 {
    sum0 += light * weight.before.z;
    sum5 += light * weight.after.z;
  }
  totals_before += weight.before;
  totals_after += weight.after;
  input_index += i32(due);
  remainder += select(0, params.advance, due);
}

fn add_inputs(at: vec2i) {
  add_input(at);
  if READS > 1 { add_input(at); }
  if READS > 2 { add_input(at); }
  if READS > 3 { add_input(at); }
}

fn swept(at: vec2i) -> Light {
  sum5 = Light();
  if REPEATS {
    loop {
      add_inputs(at);
      continuing { break if remainder >= params.period; }
    }
  } else {
    add_inputs(at);
  }
  remainder -= params.period;

  var result: Light;
  if REACH == 3 {
    result = sum0 * (1 / totals_before.z);
    sum0 = sum1;
  } else {
    result = sum1 * (1 / totals_before.y);
  }
  sum1 = sum2;
  sum2 = sum3;
  sum3 = sum4;
  sum4 = sum5;
  totals_before = vec3f(totals_after.x, totals_before.xy);
  totals_after = vec3f(totals_after.yz, 0);
  return result;
}

fn start_sweep(at: vec2i) {
  find_start(at);
  // The outputs before the first are not whole, and are thrown away.
  var round = 1;
  loop {
    _ = swept(at);
    round++;
    continuing { break if round == 2 * REACH; }
  }
}
