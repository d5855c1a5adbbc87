// Looks through the print for a value that a zone or a barcode gives.
#include <algorithm>

#include "mrz/names.hpp"
#include "reconcile/pool.hpp"
#include "reconcile/visual.hpp"

namespace cardgraph {
namespace {

// For text that the network passed over, and that is known by its match alone.
constexpr float kFoundConfidence = 0.5f;
constexpr std::size_t kShortestSoughtNumber = 6;
constexpr std::size_t kLongestSoughtName = 80;

// Whole words of a line whose letters and digits are the key.
std::optional<TextRange> find_number(const Frame& frame, std::u32string_view key,
                                     const Alphabet& alphabet) {
  if (key.size() < kShortestSoughtNumber) return std::nullopt;
  for (std::size_t line = 0; line < frame.layout.lines.size(); ++line) {
    const std::u32string& text = frame.layout.lines[line].text;
    const auto in_word = [&](std::size_t at) {
      return at < text.size() && alphabet.is_alphanumeric(text[at]);
    };
    for (std::size_t start = 0; start < text.size(); ++start) {
      if (alphabet.key(text[start]) != key[0] || in_word(start - 1)) continue;
      std::size_t end = start, matched = 0;
      for (; end < text.size() && matched < key.size() && end - start < 2 * key.size(); ++end) {
        if (in_word(end) && alphabet.key(text[end]) != key[matched]) break;
        matched += in_word(end);
      }
      if (matched < key.size() || in_word(end)) continue;
      if (!frame.is_in_zone(line)) return TextRange{line, start, end};
    }
  }
  return std::nullopt;
}

// The name on one line, or else each of its words on any: two surnames may take two lines.
std::vector<TextRange> find_words(const Frame& frame, const Claim& coded,
                                  const Alphabet& alphabet) {
  const auto find = [&](std::string_view words, bool truncated) {
    const std::optional<TextRange> range = find_name(frame.layout, {words, truncated}, alphabet);
    return range && frame.is_in_zone(range->line) ? std::nullopt : range;
  };
  std::string_view rest = coded.value;
  if (const auto range = find(rest, coded.truncated)) return {*range};
  if (rest.find(' ') == std::string_view::npos || rest.size() > kLongestSoughtName) return {};
  std::vector<TextRange> ranges;
  while (!rest.empty()) {
    const std::size_t size = std::min(rest.find(' '), rest.size());
    const std::optional<TextRange> range =
        size > 1 ? find(rest.substr(0, size), false) : std::nullopt;
    if (!range) return {};
    ranges.push_back(*range);
    rest.remove_prefix(std::min(size + 1, rest.size()));
  }
  return ranges;
}

}  // namespace

std::optional<Claim> find_in_print(const Claim& coded, const Frame& frame, const Context& context) {
  Claim claim;
  if (context.kind(coded.field) == FieldKind::kName) {
    claim.ranges = find_words(frame, coded, context.alphabet);
  } else if (const auto range = find_number(frame, coded.key, context.alphabet)) {
    claim.ranges = {*range};
  }
  if (claim.ranges.empty()) return std::nullopt;
  for (const TextRange& range : claim.ranges) {
    if (!claim.text.empty()) claim.text += U' ';
    claim.text.append(frame.layout.lines[range.line].text, range.start, range.end - range.start);
  }
  claim.field = coded.field;
  claim.network = kFoundConfidence;
  claim.frame = &frame;
  // A zone that lost a name's last word matches the start of the printed name.
  claim.prompted = coded.trust == Trust::kDoubtful || coded.truncated || claim.ranges.size() > 1;
  if (!interpret(claim, context)) return std::nullopt;
  locate(claim, frame);
  return claim;
}

}  // namespace cardgraph
