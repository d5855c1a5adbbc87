// The words that values are printed in. `cardgraph_train.vocabulary` writes the tables.
#pragma once

#include <functional>
#include <string>

#include "values/lexicon.hpp"

namespace cardgraph {

class Vocabulary {
 public:
  // `read` gives the bytes of a tensor of the model.
  explicit Vocabulary(const std::function<std::string(const char* name)>& read)
      : months(read("vocabulary.months")),
        date_words(read("vocabulary.date_words")),
        sexes(read("vocabulary.sexes")),
        countries(read("vocabulary.countries")),
        issuers(read("vocabulary.issuers")),
        look_alikes(read("vocabulary.look_alikes")) {}

  Lexicon months;       // name or abbreviation -> month
  Lexicon date_words;   // other words in and in place of dates -> their role
  Lexicon sexes;        // code or word -> sex; also under an issuer's code where it has its own use
  Lexicon countries;    // code, name, heading, demonym or region -> country and kind of word
  Lexicon issuers;      // ICAO code -> the order of its dates
  Lexicon look_alikes;  // character -> the Latin letter or digit that OCR takes it for
};

}  // namespace cardgraph
