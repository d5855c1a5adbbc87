// The words that values are printed in. `cardgraph_train.vocabulary` writes the tables.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "values/lexicon.hpp"

namespace cardgraph {

class Vocabulary {
 public:
  // `read` gives the bytes of a tensor of the model.
  explicit Vocabulary(const std::function<std::string(const char* name)>& read);

  // The digit that OCR takes a folded letter for, or -1.
  int digit_like(char32_t key) const;
  // Folded text with each character replaced by the Latin letter that it looks like, so that
  // "0CT" and Cyrillic "ОСТ" both give "oct".
  std::u32string shape(std::u32string_view keys) const;

  Lexicon months;      // name or abbreviation -> month, and flags (months.cpp)
  Lexicon date_words;  // other words in and in place of dates -> their role (date_text.hpp)
  Lexicon sexes;       // code or word, or "MEX:m" for an issuer's own use -> letter, and doubt
  Lexicon countries;   // code, name, heading, demonym or region -> country and kind (countries.cpp)
  Lexicon issuers;     // ICAO code -> DateOrder, or 3 for none

 private:
  Lexicon look_alikes_;  // character -> ASCII letter, or 256 + ASCII digit
};

}  // namespace cardgraph
