#include "decode/tagging.hpp"

#include <algorithm>
#include <cmath>

namespace cardgraph {
namespace {

constexpr std::size_t kNone = SIZE_MAX;
// A line in which "outside" leads every field by this much is not worth decoding.
constexpr float kSettledMargin = 9;

std::size_t field_of(int tag) { return tag == 0 ? kNone : static_cast<std::size_t>(tag - 1) / 2; }
bool begins(int tag) { return tag % 2 == 1; }

bool is_plainly_outside(const float* emissions, std::size_t length, std::size_t tags) {
  for (std::size_t at = 0; at < length; ++at, emissions += tags) {
    const float bar = emissions[0] - kSettledMargin;
    int rivals = 0;
    for (std::size_t tag = 1; tag < tags; ++tag) rivals += emissions[tag] > bar;
    if (rivals > 0) return false;
  }
  return true;
}

std::vector<float> softmax(std::vector<float> logits) {
  const float best = *std::max_element(logits.begin(), logits.end());
  float sum = 0;
  for (float& value : logits) sum += value = std::exp(value - best);
  for (float& value : logits) value /= sum;
  return logits;
}

// Gathers the tagged pieces of each line into values. A piece that opens with an inside tag
// continues the last value of its field: that is how the network links the lines of an address.
class Assembler {
 public:
  Assembler(const Layout& layout, std::size_t field_count)
      : layout_(layout), latest_(field_count, kNone), left_out_(field_count) {}

  void add_line(std::size_t index, const std::vector<int>& tags,
                const std::vector<float>& marginals) {
    const std::u32string& text = layout_.lines[index].text;
    const std::size_t stride = marginals.size() / text.size();
    const auto share = [&](std::size_t at, std::size_t field) {
      return marginals[at * stride + 1 + 2 * field] + marginals[at * stride + 2 + 2 * field];
    };
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (text[at] == U' ') continue;
      for (std::size_t field = 0; field < left_out_.size(); ++field) {
        if (field == field_of(tags[at])) continue;
        left_out_[field] = std::max(left_out_[field], marginals[at * stride + 2 + 2 * field]);
      }
    }
    for (std::size_t start = 0, next = 1; start < text.size(); start = next++) {
      const std::size_t field = field_of(tags[start]);
      while (next < text.size() && field_of(tags[next]) == field && !begins(tags[next])) ++next;
      if (field == kNone) continue;
      TextRange piece{index, start + (text[start] == U' '), next - (text[next - 1] == U' ')};
      if (piece.start >= piece.end) continue;
      float confidence = 1;
      for (std::size_t at = piece.start; at < piece.end; ++at) {
        if (text[at] != U' ') confidence = std::min(confidence, share(at, field));
      }
      if (start > 0 && field_of(tags[start - 1]) != field) {
        confidence = std::min(confidence, 1 - share(start - 1, field));
      }
      add_piece(field, piece, begins(tags[start]), confidence);
    }
  }

  std::vector<Candidate> finish() {
    constexpr float kLeast = 1e-3f;  // so that a field's candidates keep their order
    for (Candidate& candidate : candidates_) {
      candidate.confidence =
          std::max(candidate.confidence, 0.0f) * std::max(1 - left_out_[candidate.field], kLeast);
    }
    return std::move(candidates_);
  }

 private:
  bool is_near(const Candidate& candidate, const TextRange& piece) const {
    constexpr float kFarthestDown = 5;
    const Line &last = layout_.lines[candidate.pieces.back().line],
               &line = layout_.lines[piece.line];
    return last.page == line.page &&
           line.box.top - last.box.bottom < kFarthestDown * line.box.height();
  }

  void add_piece(std::size_t field, const TextRange& piece, bool beginning, float confidence) {
    std::size_t& latest = latest_[field];
    if (beginning || latest == kNone || !is_near(candidates_[latest], piece)) {
      latest = candidates_.size();
      candidates_.push_back({field, {}, {}, 1});
    }
    Candidate& candidate = candidates_[latest];
    if (!candidate.text.empty()) candidate.text += U' ';
    candidate.text.append(layout_.lines[piece.line].text, piece.start, piece.end - piece.start);
    candidate.pieces.push_back(piece);
    candidate.confidence = std::min(candidate.confidence, confidence);
  }

  const Layout& layout_;
  std::vector<Candidate> candidates_;
  std::vector<std::size_t> latest_;  // each field's last candidate
  std::vector<float> left_out_;      // the likeliest inside tag of each field that was not chosen
};

}  // namespace

Tagging decode(const Layout& layout, const NetworkOutputs& outputs, const Crf& crf,
               const Schema& schema) {
  Assembler assembler(layout, schema.fields.size());
  const float* emissions = outputs.emissions.data();
  for (std::size_t i = 0; i < layout.lines.size(); ++i) {
    const std::size_t length = layout.lines[i].text.size();
    if (!is_plainly_outside(emissions, length, crf.tag_count())) {
      assembler.add_line(i, crf.viterbi(emissions, length), crf.marginals(emissions, length));
    }
    emissions += length * crf.tag_count();
  }
  return {assembler.finish(), softmax(outputs.document_type)};
}

}  // namespace cardgraph
