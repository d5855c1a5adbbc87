// The CRF's passes along a line.
#pragma once

#include "engine/kernels/activations.hpp"

namespace cardgraph {
namespace {

inline Floats greatest(const float* row, size_t stride) {
  Floats best = load(row);
  for (size_t i = kLanes; i < stride; i += kLanes) best = max(best, load(row + i));
  return splat(max_of(best));
}

// Four rows at a time, so that no step waits for the one before.
template <typename Term, typename Combine>
inline Floats over_tags(size_t tags, Floats none, Term term, Combine combine) {
  Floats a = none, b = none, c = none, d = none;
  for (size_t from = 0; from < tags; from += 4) {
    a = term(from, a);
    b = term(from + 1, b);
    c = term(from + 2, c);
    d = term(from + 3, d);
  }
  return combine(combine(a, b), combine(c, d));
}

// Scores are kept relative to the best, so that long lines lose no precision.
void best_scores(const Chain& chain, float* scores, size_t length) {
  const size_t stride = chain.stride;
  for (size_t at = 1; at < length; ++at, scores += stride) {
    const Floats best = greatest(scores, stride);
    for (size_t to = 0; to < stride; to += kLanes) {
      const auto term = [&](size_t from, Floats reached) {
        return max(reached, add(splat(scores[from]), load(chain.transitions + from * stride + to)));
      };
      const Floats reached = over_tags(chain.tags, splat(kImpossible), term,
                                       [](Floats a, Floats b) { return max(a, b); });
      float* const next = scores + stride + to;
      store(next, add(load(next), multiply_add(best, splat(-1), reached)));
    }
  }
}

inline void propagate(const Chain& chain, const float* mass, const float* weights, float* out) {
  for (size_t to = 0; to < chain.stride; to += kLanes) {
    const auto term = [&](size_t from, Floats sum) {
      return multiply_add(splat(mass[from]), load(weights + from * chain.stride + to), sum);
    };
    store(out + to,
          over_tags(chain.tags, splat(0), term, [](Floats a, Floats b) { return add(a, b); }));
  }
}

inline void multiply_and_normalise(const float* factors, size_t stride, float* values) {
  Floats sums = splat(0);
  for (size_t i = 0; i < stride; i += kLanes)
    sums = multiply_add(load(values + i), load(factors + i), sums);
  const Floats scale = splat(1 / sum_of(sums));
  for (size_t i = 0; i < stride; i += kLanes) {
    store(values + i, mul(mul(load(values + i), load(factors + i)), scale));
  }
}

void marginals(const Chain& chain, float* emissions, size_t length, float* out) {
  const size_t stride = chain.stride;
  for (size_t at = 0; at < length * stride; at += stride) {
    const Floats best = greatest(emissions + at, stride);
    for (size_t i = at; i < at + stride; i += kLanes) {
      store(emissions + i, exp_of_negative(multiply_add(best, splat(-1), load(emissions + i))));
      if (at == 0) store(out + i, load(chain.start_weights + i));
    }
    if (at > 0) propagate(chain, out + at - stride, chain.forward_weights, out + at);
    multiply_and_normalise(emissions + at, stride, out + at);
  }
  const float* backward = chain.end_weights;
  for (size_t row = length; row-- > 0;) {
    multiply_and_normalise(backward, stride, out + row * stride);
    multiply_and_normalise(backward, stride, emissions + row * stride);
    propagate(chain, emissions + row * stride, chain.backward_weights, out + length * stride);
    backward = out + length * stride;
  }
}

}  // namespace
}  // namespace cardgraph
