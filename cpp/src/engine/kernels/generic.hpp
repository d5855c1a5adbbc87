// The kernels, over a vector layer that the including file has defined in the same anonymous
// namespace: Floats, Sums, Weights, kLanes, kTileRows and their operations.
#pragma once

#include <math.h>

#include <cstring>

#include "engine/kernels.hpp"

#if defined(__clang__)
#define CARDGRAPH_UNROLL _Pragma("unroll")
#elif defined(__GNUC__)
#define CARDGRAPH_UNROLL _Pragma("GCC unroll 16")
#else
#define CARDGRAPH_UNROLL
#endif

namespace cardgraph {
namespace {

using std::size_t;
using std::uint8_t;

constexpr size_t kPanelStep = 4 * kLanes;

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

// For x at most 0, as exp(x / 32) squared five times.
inline Floats exp_of_negative(Floats x) {
  x = mul(max(x, splat(-20)), splat(1.0f / 32));
  Floats y = multiply_add(x, splat(1.0f / 24), splat(1.0f / 6));
  y = multiply_add(multiply_add(multiply_add(y, x, splat(0.5f)), x, splat(1)), x, splat(1));
  for (int i = 0; i < 5; ++i) y = mul(y, y);
  return y;
}

template <size_t Rows, size_t Panels>
struct Tile {
  Sums sums[Rows][Panels];

  Tile() {
    CARDGRAPH_UNROLL
    for (size_t i = 0; i < Rows * Panels; ++i) sums[i / Panels][i % Panels] = zero_sums();
  }

  void accumulate(const std::int8_t* weights, size_t panel_stride, const uint8_t* const* rows,
                  size_t inputs) {
    for (size_t k = 0; k < inputs; k += 4, weights += kPanelStep) {
      Weights loaded[Panels];
      CARDGRAPH_UNROLL
      for (size_t p = 0; p < Panels; ++p) loaded[p] = load_weights(weights + p * panel_stride);
      CARDGRAPH_UNROLL
      for (size_t r = 0; r < Rows; ++r) {
        std::int32_t four;
        std::memcpy(&four, rows[r] + k, sizeof four);
        CARDGRAPH_UNROLL
        for (size_t p = 0; p < Panels; ++p) sums[r][p] = dot(sums[r][p], four, loaded[p]);
      }
    }
  }

  Floats unit_output(size_t row, size_t panel, const PackedMatrix& matrix, size_t column) const {
    return multiply_add(to_floats(sums[row][panel]), load(matrix.unit_scale + column),
                        load(matrix.unit_bias + column));
  }
};

template <size_t Rows, size_t Panels>
void dense_rows(const PackedMatrix& matrix, size_t column, const QuantizedRows& rows, size_t first,
                float* out, size_t stride) {
  for (; first + Rows <= rows.count; first += Rows) {
    const uint8_t* inputs[Rows];
    CARDGRAPH_UNROLL
    for (size_t r = 0; r < Rows; ++r) inputs[r] = rows.values + (first + r) * rows.stride;
    Tile<Rows, Panels> tile;
    tile.accumulate(matrix.weights + column * matrix.inputs, kLanes * matrix.inputs, inputs,
                    matrix.inputs);
    CARDGRAPH_UNROLL
    for (size_t i = 0; i < Rows * Panels; ++i) {
      const size_t r = i / Panels, p = i % Panels, at = column + p * kLanes;
      float* const target = out + (first + r) * stride + at;
      if (rows.ranges == nullptr) {
        store(target, tile.unit_output(r, p, matrix, at));
      } else {
        const RowRange range = rows.ranges[first + r];
        const Floats bias =
            multiply_add(load(matrix.sum + at), splat(range.offset), load(matrix.bias + at));
        const Floats scale = mul(load(matrix.scale + at), splat(range.scale));
        store(target, multiply_add(to_floats(tile.sums[r][p]), scale, bias));
      }
    }
  }
  if constexpr (Rows > 1) dense_rows<Rows / 2, Panels>(matrix, column, rows, first, out, stride);
}

void dense(const PackedMatrix& matrix, const QuantizedRows& rows, float* out, size_t stride) {
  size_t column = 0;
  for (; column + 4 * kLanes <= matrix.outputs; column += 4 * kLanes) {
    dense_rows<kTileRows, 4>(matrix, column, rows, 0, out, stride);
  }
  for (; column + 2 * kLanes <= matrix.outputs; column += 2 * kLanes) {
    dense_rows<2 * kTileRows, 2>(matrix, column, rows, 0, out, stride);
  }
  if (column < matrix.outputs) dense_rows<2 * kTileRows, 1>(matrix, column, rows, 0, out, stride);
}

template <size_t Rows>
void lstm_rows(const PackedMatrix& matrix, const LstmStep& step, size_t first) {
  const size_t hidden = matrix.outputs / 4, inputs = matrix.inputs - hidden;
  const size_t gate_stride = hidden * matrix.inputs;
  for (; first + Rows <= step.active; first += Rows) {
    for (size_t unit = 0; unit < hidden; unit += kLanes) {
      const std::int8_t* const weights = matrix.weights + unit * matrix.inputs;
      Tile<Rows, 4> tile;
      tile.accumulate(weights, gate_stride, step.input + first, inputs);
      tile.accumulate(weights + inputs * kLanes, gate_stride, step.previous + first, hidden);
      CARDGRAPH_UNROLL
      for (size_t r = 0; r < Rows; ++r) {
        const auto gate = [&](size_t g) {
          return tile.unit_output(r, g, matrix, g * hidden + unit);
        };
        float* const memory = step.cell[first + r] + unit;
        const Floats cell = multiply_add(value_of(sigmoid_of_twice(gate(1))), load(memory),
                                         product_of(sigmoid_of_twice(gate(0)), tanh_of(gate(2))));
        store(memory, cell);
        store_unit(step.output[first + r] + unit,
                   product_of(sigmoid_of_twice(gate(3)), tanh_of(cell)));
      }
    }
  }
  if constexpr (Rows > 1) lstm_rows<Rows / 2>(matrix, step, first);
}

void lstm_step(const PackedMatrix& matrix, const LstmStep& step) {
  lstm_rows<kTileRows>(matrix, step, 0);
}

RowRange quantize(const float* row, size_t width, bool normalise, uint8_t* out) {
  Floats lows = load(row), highs = lows, squares = splat(0);
  for (size_t i = 0; i < width; i += kLanes) {
    const Floats x = load(row + i);
    lows = min(lows, x);
    highs = max(highs, x);
    squares = multiply_add(x, x, squares);
  }
  float lanes[3][kLanes];
  store(lanes[0], lows);
  store(lanes[1], highs);
  store(lanes[2], squares);
  for (size_t half = kLanes / 2; half > 0; half /= 2) {
    for (size_t i = 0; i < half; ++i) {
      lanes[0][i] = lanes[0][i] < lanes[0][i + half] ? lanes[0][i] : lanes[0][i + half];
      lanes[1][i] = lanes[1][i] > lanes[1][i + half] ? lanes[1][i] : lanes[1][i + half];
      lanes[2][i] += lanes[2][i + half];
    }
  }
  const float low = lanes[0][0], step = (lanes[1][0] - low) / kActivationMax + 1e-12f;
  const Floats inverse = splat(1 / step);
  for (size_t i = 0; i < width; i += kLanes) {
    store_bytes(out + i, mul(add(load(row + i), splat(-low)), inverse));
  }
  const float gain = normalise ? 1 / sqrtf(lanes[2][0] / static_cast<float>(width) + 1e-6f) : 1;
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

constexpr Kernels kernels_named(const char* name) {
  return {name, kLanes, dense, lstm_step, quantize, quantize_unit, tanh_rows, mix_triples, attend};
}

}  // namespace
}  // namespace cardgraph
