#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/alphabet.hpp"

namespace cardgraph {

// What parts the languages of a value, as in "V/F".
inline bool is_slash(char32_t point) { return point == '/' || point == '\\' || point == '|'; }

// The folded stretches between the characters that `parts` picks. None is empty.
template <typename Predicate>
std::vector<std::u32string> folded_pieces(std::u32string_view text, const Alphabet& alphabet,
                                          const Predicate& parts) {
  std::vector<std::u32string> pieces;
  for (std::size_t begin = 0, end = 0; end <= text.size(); ++end) {
    if (end < text.size() && !parts(text[end])) continue;
    std::u32string piece = alphabet.fold(text.substr(begin, end - begin));
    if (!piece.empty()) pieces.push_back(std::move(piece));
    begin = end + 1;
  }
  return pieces;
}

inline std::vector<std::u32string> folded_words(std::u32string_view text,
                                                const Alphabet& alphabet) {
  return folded_pieces(text, alphabet, [&](char32_t c) { return !alphabet.is_alphanumeric(c); });
}

}  // namespace cardgraph
