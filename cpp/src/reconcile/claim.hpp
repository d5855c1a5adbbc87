// What the sources of one picture say about its fields, before any of it is believed.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "cardgraph/document.hpp"
#include "cardgraph/result.hpp"
#include "layout/layout.hpp"
#include "mrz/zone.hpp"
#include "values/countries.hpp"
#include "values/dates.hpp"

namespace cardgraph {

struct Frame;

// One source's word on one field.
struct Claim {
  std::size_t field = 0;
  Source source = Source::kVisual;
  std::u32string text;            // as read
  std::vector<TextRange> ranges;  // which, joined by a space, are a printed claim's text
  // A date, a sex or a country has its value once the whole document has been considered.
  std::string value;
  std::u32string key;  // the value without case, accents and punctuation
  std::vector<DateReading> dates;
  std::vector<CountryReading> countries;

  Trust trust = Trust::kClean;
  float network = 1;         // the network's confidence
  std::optional<float> ocr;  // the least confidence of its segments
  CheckStatus check_digits = CheckStatus::kNotDone;
  bool back = false;
  bool repaired = false;
  bool truncated = false;  // a coded name that may have been cut short
  bool irregular = false;  // has characters that a value of its kind seldom has
  bool unsettled = false;  // its text stands as well for another value
  bool prompted = false;   // chosen to match another source, so that their agreeing proves nothing
  bool displaced = false;  // the field's value was found elsewhere in the print
  const Frame* frame = nullptr;  // set when claims are pooled

  bool printed() const { return source == Source::kVisual; }
};

using Claims = std::vector<Claim>;

// A document, read. A scan has many.
struct Frame {
  const Document* document = nullptr;
  std::optional<std::size_t> number;  // in a scan
  Layout layout;
  std::vector<float> document_type;     // the network's probabilities
  std::string coded_type;               // by a sound zone or barcode
  bool sound_code = false;              // there is a barcode, or a zone with a verified field
  bool permanent = false;               // the print says that the document does not expire
  std::vector<std::size_t> zone_lines;  // sorted
  Claims claims;

  bool is_in_zone(std::size_t line) const {
    return std::binary_search(zone_lines.begin(), zone_lines.end(), line);
  }
};

// A claim's weight in a vote, above 0.
float weight_of(const Claim& claim);

// Whether nothing suggests that the claim was misread or belongs to another field.
bool is_clean(const Claim& claim);

void set_value(Claim& claim, std::string value, const Alphabet& alphabet);

// Sets the claim's side and OCR confidence from its ranges.
void locate(Claim& claim, const Frame& frame);

// Narrows a printed claim to code points [start, end) of its text.
void narrow(Claim& claim, std::size_t start, std::size_t end);

template <typename Item, typename Predicate>
void erase_if(std::vector<Item>& items, const Predicate& unwanted) {
  items.erase(std::remove_if(items.begin(), items.end(), unwanted), items.end());
}

// The heaviest of the claims that `wanted` picks, or null.
template <typename Predicate>
const Claim* heaviest(const Claims& claims, const Predicate& wanted) {
  const Claim* best = nullptr;
  for (const Claim& claim : claims) {
    if (wanted(claim) && (!best || weight_of(claim) > weight_of(*best))) best = &claim;
  }
  return best;
}

}  // namespace cardgraph
