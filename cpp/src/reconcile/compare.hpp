// How alike two claims are, and whether two sets of claims come from one document.
#pragma once

#include <vector>

#include "reconcile/claim.hpp"
#include "reconcile/context.hpp"

namespace cardgraph {

// A field may have any number of claims. No more than this are compared pair by pair.
constexpr std::size_t kMostCompared = 24;

// From the closest to the farthest.
enum class Likeness {
  kSame,
  kLookAlike,  // the same but for letters that OCR takes for digits
  kMore,       // the first holds the second, and more
  kLess,       // the second holds the first, and more
  kSlip,       // the same but for a few characters
  kDifferent,
};

// Allows for transliteration and truncation. Dates that have no value yet are the same when they
// can be read so.
Likeness compare(const Claim& first, const Claim& second, const Context& context);

// 1 for equal keys, falling to 0 as more of the longer one must be edited.
float similarity(std::u32string_view first, std::u32string_view second);

enum class Kinship {
  kSameDocument,
  kDifferentDocuments,
  kUnknown,  // too little in common to tell
};

using ClaimList = std::vector<const Claim*>;

Kinship kinship(const ClaimList& first, const ClaimList& second, const Context& context);

// One character over and over, as issuers put where there is no number.
inline bool is_filler(const Claim& claim) {
  return claim.key.find_first_not_of(claim.key[0]) == std::u32string::npos;
}

// Whether a field can tell its holder from the rest of the family.
bool is_individual(std::size_t field);

}  // namespace cardgraph
