// A linear-chain conditional random field.
#pragma once

#include <cstddef>
#include <vector>

namespace cardgraph {

class Crf {
 public:
  // `transitions` is [from, to].
  Crf(std::vector<float> start, std::vector<float> transitions, std::vector<float> end);

  std::size_t tag_count() const { return start_.size(); }

  // The best tags for `emissions`, which is [length, tags].
  std::vector<int> viterbi(const float* emissions, std::size_t length) const;

  // The probability of each tag at each place, [length, tags], by forward-backward.
  std::vector<float> marginals(const float* emissions, std::size_t length) const;

 private:
  std::vector<float> start_;
  std::vector<float> transitions_;
  std::vector<float> end_;
  std::vector<float> forward_weights_;   // exp(transitions), scaled to at most 1
  std::vector<float> backward_weights_;  // the same, transposed
  float transition_range_ = 0;
};

}  // namespace cardgraph
