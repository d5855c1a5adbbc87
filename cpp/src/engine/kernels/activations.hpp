// Elementary functions over the vector layer.
#pragma once

#include "engine/kernels.hpp"

namespace cardgraph {
namespace {

using std::size_t;
using std::uint8_t;

inline Floats clamp(Floats x, float limit) { return min(max(x, splat(-limit)), splat(limit)); }

inline void store_unit(uint8_t* out, Floats x) {
  store_bytes(out, multiply_add(x, splat(kUnitScale), splat(kUnitZero)));
}

// Kept apart, so that a product of two needs one division.
struct Fraction {
  Floats above;
  Floats below;
};

// A Padé approximant, within 0.0014: a tenth of an activation's step.
inline Fraction tanh_of(Floats x) {
  x = clamp(x, 3.6467f);
  const Floats square = mul(x, x);
  return {mul(x, multiply_add(add(square, splat(105)), square, splat(945))),
          multiply_add(multiply_add(square, splat(15), splat(420)), square, splat(945))};
}

inline Fraction sigmoid_of_twice(Floats x) {
  const Fraction tanh = tanh_of(x);
  return {add(tanh.above, tanh.below), add(tanh.below, tanh.below)};
}

inline Floats value_of(Fraction a) { return divide(a.above, a.below); }
inline Floats product_of(Fraction a, Fraction b) {
  return divide(mul(a.above, b.above), mul(a.below, b.below));
}

// For x at most 0, as exp(x / 64) squared six times.
inline Floats exp_of_negative(Floats x) {
  x = mul(max(x, splat(-25)), splat(1.0f / 64));
  Floats y = multiply_add(x, splat(1.0f / 24), splat(1.0f / 6));
  y = multiply_add(multiply_add(multiply_add(y, x, splat(0.5f)), x, splat(1)), x, splat(1));
  for (int i = 0; i < 6; ++i) y = mul(y, y);
  return y;
}

}  // namespace
}  // namespace cardgraph
