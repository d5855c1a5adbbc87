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
  // [best, other]: the most that one step from `other` can gain on the same step from `best`.
  std::vector<float> catch_up_;
  // The exponentials of the scores, each table scaled so that its greatest is 1.
  std::vector<float> start_weights_;
  std::vector<float> forward_weights_;
  std::vector<float> backward_weights_;  // transposed
  std::vector<float> end_weights_;
};

}  // namespace cardgraph
