// What happens to rows of floats between matrix products.
#pragma once

#include <math.h>

#include <cstring>

#include "engine/kernels/activations.hpp"

namespace cardgraph {
namespace {

RowRange quantize(const float* row, size_t width, bool normalise, uint8_t* out) {
  Floats lows = load(row), highs = lows, squares = splat(0);
  for (size_t i = 0; i < width; i += kLanes) {
    const Floats x = load(row + i);
    lows = min(lows, x);
    highs = max(highs, x);
    squares = multiply_add(x, x, squares);
  }
  const float low = -max_of(mul(lows, splat(-1)));
  const float step = (max_of(highs) - low) / kActivationMax + 1e-12f;
  const Floats inverse = splat(1 / step);
  for (size_t i = 0; i < width; i += kLanes) {
    store_bytes(out + i, mul(add(load(row + i), splat(-low)), inverse));
  }
  const float gain = normalise ? 1 / sqrtf(sum_of(squares) / static_cast<float>(width) + 1e-6f) : 1;
  return {step * gain, low * gain};
}

void quantize_unit(const float* values, size_t count, uint8_t* out) {
  size_t i = 0;
  for (; i + kLanes <= count; i += kLanes) store_unit(out + i, load(values + i));
  if (i == count) return;
  float rest[kLanes] = {};
  uint8_t stored[kLanes];
  std::memcpy(rest, values + i, (count - i) * sizeof(float));
  store_unit(stored, load(rest));
  std::memcpy(out + i, stored, count - i);
}

void tanh_rows(const float* rows, size_t count, size_t width, const float* shared, uint8_t* out,
               size_t out_stride) {
  for (size_t row = 0; row < count; ++row, rows += width, out += out_stride) {
    for (size_t i = 0; i < width; i += kLanes) {
      const Floats x = shared == nullptr ? load(rows + i) : add(load(rows + i), load(shared + i));
      store_unit(out + i, value_of(tanh_of(x)));
    }
  }
}

void mix_triples(float* triples, size_t count, size_t width, const float* own,
                 const float* const* theirs, uint8_t* out, size_t out_stride) {
  for (size_t k = 0; k < count; ++k, triples += width, out += out_stride) {
    for (size_t i = 0; i < width; i += kLanes) {
      const Floats x = clamp(add(add(load(triples + i), load(own + i)), load(theirs[k] + i)), 1);
      store(triples + i, x);
      store_unit(out + i, x);
    }
  }
}

void attend(const Attention& attention, float* message) {
  const size_t count = attention.count;
  const size_t width = attention.value_width + attention.triple_width;
  float* const weights = attention.logits;
  float shares[kMaxHeads];
  for (size_t head = 0; head * attention.head_width < width; head += kLanes) {
    Floats best = load(weights + head), total = splat(0);
    for (size_t k = 1; k < count; ++k) best = max(best, load(weights + k * kMaxHeads + head));
    for (size_t k = 0; k < count; ++k) {
      float* const at = weights + k * kMaxHeads + head;
      const Floats weight = exp_of_negative(multiply_add(best, splat(-1), load(at)));
      store(at, weight);
      total = add(total, weight);
    }
    store(shares + head, divide(splat(1), total));
  }
  for (size_t i = 0; i < width; i += kLanes) {
    const size_t head = i / attention.head_width;
    const auto term = [&](size_t k, Floats sum) {
      const float* const source =
          i < attention.value_width
              ? attention.values[k] + i
              : attention.triples + k * attention.triple_width + (i - attention.value_width);
      return multiply_add(splat(weights[k * kMaxHeads + head]), load(source), sum);
    };
    Floats even = splat(0), odd = count % 2 == 1 ? term(count - 1, even) : even;
    for (size_t k = 0; k + 1 < count; k += 2) {
      even = term(k, even);
      odd = term(k + 1, odd);
    }
    store(message + i, mul(add(even, odd), splat(shares[head])));
  }
}

}  // namespace
}  // namespace cardgraph
