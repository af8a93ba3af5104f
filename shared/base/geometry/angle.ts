/** Exact for quarter turns. */
export function cosineAndSine(degrees: number): [number, number] {
  const radians = ((degrees % 360) * Math.PI) / 180;
  const settle = degrees % 90 === 0 ? Math.round : Number;
  return [settle(Math.cos(radians)), settle(Math.sin(radians))];
}
