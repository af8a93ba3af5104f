// Enlarges along one axis, keeping the inputs around the position at hand.

var<private> held0: vec4f;
var<private> held1: vec4f;
var<private> held2: vec4f;
var<private> held3: vec4f;
var<private> held4: vec4f;
var<private> held5: vec4f;

fn take_input(at: vec2i) {
  held0 = held1;
  held1 = held2;
  held2 = held3;
  held3 = held4;
  if REACH == 3 {
    held4 = held5;
    held5 = read_input(at, input_index);
  } else {
    held4 = read_input(at, input_index);
  }
  input_index++;
}

fn start_sweep(at: vec2i) {
  find_start(at);
  for (var taken = 0; taken < 2 * REACH; taken++) {
    take_input(at);
  }
}

fn swept(at: vec2i) -> vec4f {
  if remainder >= params.period {
    take_input(at);
    remainder -= params.period;
  }
  let weight = weights(1);
  remainder += params.advance;
  let sum = held1 * weight.before.y + held2 * weight.before.x + held3 * weight.after.x + held4 * weight.after.y;
  if REACH == 3 {
    // Only the cubics' weights add up to 1 by themselves.
    return (sum + held0 * weight.before.z + held5 * weight.after.z) * (1 / dot(weight.before + weight.after, vec3f(1)));
  } else {
    return sum;
  }
}
