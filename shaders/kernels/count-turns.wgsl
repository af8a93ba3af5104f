// A trial of a kernel whose loops each call `out_of_turns`. Red is the number of turns.

var<private> turns: i32;

fn out_of_turns() -> bool {
  turns++;
  return turns > MAX_TURNS;
}

fn pixel(at: vec2i) -> vec4f {
  turns = 0;
  _ = run_kernel(params._origin + at);
  return vec4f(f32(turns), 0, 0, 1);
}
