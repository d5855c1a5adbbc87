#include "text/alphabet.hpp"

#include <algorithm>
#include <tuple>

#include "cardgraph/error.hpp"

namespace cardgraph {

Alphabet::Alphabet(std::vector<Run> runs, std::vector<Composition> compositions)
    : runs_(std::move(runs)), compositions_(std::move(compositions)) {
  constexpr std::int32_t kPoints = 0x110000;
  bool valid = !runs_.empty() && runs_.front().first == 0;
  for (std::size_t i = 0; valid && i < runs_.size(); ++i) {
    const Run& run = runs_[i];
    const std::int32_t end = i + 1 < runs_.size() ? runs_[i + 1].first : kPoints;
    valid = run.first < end && end <= kPoints && run.key_shift >= -run.first &&
            run.key_shift <= kPoints - end && run.symbol >= 0 && run.symbol < kPoints;
    if (valid) symbol_count_ = std::max(symbol_count_, run.symbol + 1);
  }
  for (const Composition& entry : compositions_) {
    valid = valid && entry.composed > 0 && entry.composed < 0xD800;
  }
  if (!valid) throw Error(ErrorCode::kInvalidModel, "the alphabet's tables are not valid");
  for (char32_t point = 0; point < ascii_.size(); ++point) ascii_[point] = search(point);
}

const Alphabet::Run& Alphabet::search(char32_t point) const {
  const auto after =
      std::upper_bound(runs_.begin(), runs_.end(), static_cast<std::int32_t>(point),
                       [](std::int32_t value, const Run& run) { return value < run.first; });
  return *(after - 1);
}

std::u32string Alphabet::fold(std::u32string_view text) const {
  std::u32string keys;
  keys.reserve(text.size());
  for (const char32_t point : text) {
    if (is_alphanumeric(point)) keys.push_back(key(point));
  }
  return keys;
}

char32_t Alphabet::compose(char32_t base, char32_t mark) const {
  constexpr char32_t kFirstMark = 0x300;
  if (mark < kFirstMark) return 0;
  const Composition wanted{static_cast<std::int32_t>(base), static_cast<std::int32_t>(mark), 0};
  const auto before = [](const Composition& a, const Composition& b) {
    return std::tie(a.base, a.mark) < std::tie(b.base, b.mark);
  };
  const auto found = std::lower_bound(compositions_.begin(), compositions_.end(), wanted, before);
  if (found == compositions_.end() || before(wanted, *found)) return 0;
  return static_cast<char32_t>(found->composed);
}

}  // namespace cardgraph
