// Colours are mixed weighted by alpha, so a fade to transparent keeps its hue.

fn pixel(at: vec2i) -> vec4f {
  let centre = vec3f(vec2f(at) + 0.5, 1);
  let distant = max(dot(params.depth, centre), 1e-6);
  let position = vec2f(dot(params.across, centre), dot(params.down, centre)) / distant - params.start;
  let span = dot(params.along, params.along) + 1e-12;
  let reach = select(dot(position, params.along) / span, sqrt(dot(position, position) / span), params.radial);
  let weight = saturate(reach) * params.last.a;
  let alpha = (1 - saturate(reach)) * params.first.a + weight;
  return vec4f(mix(params.first.rgb, params.last.rgb, weight / max(alpha, 1e-12)), alpha);
}
