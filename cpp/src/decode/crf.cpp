#include "decode/crf.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace cardgraph {
namespace {

// Scores further than this below the best count as this far, which keeps every product of weights
// clear of zero and of slow subnormal numbers.
constexpr float kLeastLogWeight = -25;

void exponentiate(const float* scores, std::size_t count, float* weights) {
  const float best = *std::max_element(scores, scores + count);
  const float least = std::exp(kLeastLogWeight);
  for (std::size_t i = 0; i < count; ++i) {
    weights[i] = scores[i] - best > kLeastLogWeight ? std::exp(scores[i] - best) : least;
  }
}

std::vector<float> exponentials(const std::vector<float>& scores) {
  std::vector<float> weights(scores.size());
  exponentiate(scores.data(), scores.size(), weights.data());
  return weights;
}

void multiply_and_normalise(float* values, const float* factors, std::size_t count) {
  float sum = 0;
  for (std::size_t i = 0; i < count; ++i) sum += values[i] *= factors[i];
  const float scale = 1 / sum;
  for (std::size_t i = 0; i < count; ++i) values[i] *= scale;
}

// to = from × weights, leaving out what is too small to matter.
void propagate(const float* from, const float* weights, std::size_t count, float* to) {
  constexpr float kNegligible = 1e-12f;
  std::fill(to, to + count, 0.0f);
  for (std::size_t i = 0; i < count; ++i, weights += count) {
    const float mass = from[i];
    if (mass < kNegligible) continue;
    for (std::size_t j = 0; j < count; ++j) to[j] += mass * weights[j];
  }
}

std::size_t best_sum(const float* scores, const float* additions, std::size_t stride,
                     std::size_t count) {
  std::size_t best = 0;
  float best_score = scores[0] + additions[0];
  for (std::size_t i = 1; i < count; ++i) {
    if (const float score = scores[i] + additions[i * stride]; score > best_score) {
      best = i;
      best_score = score;
    }
  }
  return best;
}

}  // namespace

Crf::Crf(std::vector<float> start, std::vector<float> transitions, std::vector<float> end)
    : start_(std::move(start)),
      transitions_(std::move(transitions)),
      end_(std::move(end)),
      catch_up_(transitions_.size(), std::numeric_limits<float>::lowest()),
      start_weights_(exponentials(start_)),
      forward_weights_(exponentials(transitions_)),
      backward_weights_(transitions_.size()),
      end_weights_(exponentials(end_)) {
  const std::size_t tags = tag_count();
  for (std::size_t a = 0; a < tags; ++a) {
    for (std::size_t b = 0; b < tags; ++b) {
      backward_weights_[b * tags + a] = forward_weights_[a * tags + b];
      float& gain = catch_up_[a * tags + b];
      for (std::size_t to = 0; to < tags; ++to) {
        gain = std::max(gain, transitions_[b * tags + to] - transitions_[a * tags + to]);
      }
    }
  }
}

std::vector<int> Crf::viterbi(const float* emissions, std::size_t length) const {
  if (length == 0) return {};
  const std::size_t tags = tag_count();
  std::vector<float> scores(emissions, emissions + length * tags);
  for (std::size_t tag = 0; tag < tags; ++tag) scores[tag] += start_[tag];
  std::vector<float> reached(tags);
  for (std::size_t at = 1; at < length; ++at) {
    const float* before = &scores[(at - 1) * tags];
    const auto best = static_cast<std::size_t>(std::max_element(before, before + tags) - before);
    std::copy_n(&transitions_[best * tags], tags, reached.begin());
    // Exact, though most tags are passed over: they trail the best by more than a step can gain.
    // Scores are kept relative to the best, so that long lines lose no precision.
    for (std::size_t from = 0; from < tags; ++from) {
      const float behind = before[from] - before[best];
      if (behind + catch_up_[best * tags + from] <= 0) continue;
      const float* step = &transitions_[from * tags];
      for (std::size_t to = 0; to < tags; ++to)
        reached[to] = std::max(reached[to], behind + step[to]);
    }
    for (std::size_t to = 0; to < tags; ++to) scores[at * tags + to] += reached[to];
  }

  std::vector<int> path(length);
  std::size_t tag = best_sum(&scores[(length - 1) * tags], end_.data(), 1, tags);
  for (std::size_t at = length; at-- > 0;) {
    path[at] = static_cast<int>(tag);
    if (at > 0) tag = best_sum(&scores[(at - 1) * tags], &transitions_[tag], tags, tags);
  }
  return path;
}

std::vector<float> Crf::marginals(const float* emissions, std::size_t length) const {
  const std::size_t tags = tag_count();
  std::vector<float> weights(length * tags), result(length * tags);
  for (std::size_t at = 0; at < length; ++at) {
    float* forward = &result[at * tags];
    exponentiate(emissions + at * tags, tags, &weights[at * tags]);
    if (at == 0) {
      std::copy(start_weights_.begin(), start_weights_.end(), forward);
    } else {
      propagate(forward - tags, forward_weights_.data(), tags, forward);
    }
    multiply_and_normalise(forward, &weights[at * tags], tags);
  }
  std::vector<float> backward = end_weights_;
  for (std::size_t at = length; at-- > 0;) {
    multiply_and_normalise(&result[at * tags], backward.data(), tags);
    multiply_and_normalise(&weights[at * tags], backward.data(), tags);
    propagate(&weights[at * tags], backward_weights_.data(), tags, backward.data());
  }
  return result;
}

}  // namespace cardgraph
