// The orthonormal cosine transform of eight colours, and its inverse.

alias Eight = array<vec3f, 8>;

// Half the cosine of so many sixteenths of a half turn.
const C1 = 0.49039264;
const C2 = 0.46193977;
const C3 = 0.41573481;
const C4 = 0.35355339;
const C5 = 0.27778512;
const C6 = 0.19134172;
const C7 = 0.09754516;

// The odd half of the transform is its own inverse.
fn odd_half(values: mat4x3f) -> mat4x3f {
  return values * mat4x4f(C1, C3, C5, C7, C3, -C7, -C1, -C5, C5, -C1, C7, C3, C7, -C5, C3, -C1);
}

fn to_waves(x: Eight) -> Eight {
  let near = mat4x3f(x[0], x[1], x[2], x[3]);
  let far = mat4x3f(x[7], x[6], x[5], x[4]);
  let sums = near + far;
  let odd = odd_half(near - far);
  let outer = sums[0] + sums[3];
  let inner = sums[1] + sums[2];
  let wide = sums[0] - sums[3];
  let narrow = sums[1] - sums[2];
  return Eight(
    C4 * (outer + inner), odd[0], C2 * wide + C6 * narrow, odd[1],
    C4 * (outer - inner), odd[2], C6 * wide - C2 * narrow, odd[3],
  );
}

fn from_waves(w: Eight) -> Eight {
  let outer = C4 * (w[0] + w[4]);
  let inner = C4 * (w[0] - w[4]);
  let wide = C2 * w[2] + C6 * w[6];
  let narrow = C6 * w[2] - C2 * w[6];
  let even = mat4x3f(outer + wide, inner + narrow, inner - narrow, outer - wide);
  let odd = odd_half(mat4x3f(w[1], w[3], w[5], w[7]));
  let near = even + odd;
  let far = even - odd;
  return Eight(near[0], near[1], near[2], near[3], far[3], far[2], far[1], far[0]);
}
