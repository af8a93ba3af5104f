/**
 * A kernel for the plain median of a square, by forgetful selection: among more than half of the
 * values, neither the least nor the greatest can be the median, so both make way for one more.
 * It is written out step by step, since an array that a loop indexes is many times slower.
 */
export function medianNetwork(radius: number): string {
  const side = 2 * radius + 1;
  const count = side * side;
  const lines: string[] = [];
  const named = (expression: string): string => {
    const name = `value${lines.length}`;
    lines.push(`let ${name} = ${expression};`);
    return name;
  };
  let held: string[] = [];
  const order = (low: number, high: number): void => {
    const pair = `${held[low]}, ${held[high]}`;
    [held[low], held[high]] = [named(`min(${pair})`), named(`max(${pair})`)];
  };
  for (let index = 0; index < count; index++) {
    const [x, y] = [(index % side) - radius, Math.floor(index / side) - radius];
    held.push(named(`source(at + vec2i(${x}, ${y}))`));
    if (index < (count + 1) / 2) continue;
    // Pairing first leaves the least in the lower half and the greatest in the upper.
    const last = held.length - 1;
    for (let at = 0; at < last / 2; at++) order(at, last - at);
    for (let at = 1; at <= last / 2; at++) order(0, at);
    for (let at = 1; at <= last / 2; at++) order(last - at, last);
    held = held.slice(1, -1);
  }
  return `fn pixel(at: vec2i) -> vec4f {\n${lines.join('\n')}\nreturn ${held[0]};\n}`;
}
