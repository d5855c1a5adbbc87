// What one source says of a field, over all its printings and frames. Values are voted on whole.
#pragma once

#include <vector>

#include "reconcile/claim.hpp"
#include "reconcile/context.hpp"

namespace cardgraph {

struct Vote {
  const Claim* winner = nullptr;     // the best claim of the winning value; null for no claims
  std::vector<const Claim*> rivals;  // the best claims of the next few values
  float rival_share = 0;             // of all weight
  float network = 0;                 // the mean confidence of the winning value's claims
  std::optional<float> ocr;          // and their best OCR confidence
  bool repeated = false;             // the value stands twice in one frame
  bool contested = false;            // a rival has as good a check
};

// A value that `ally`, another source's winner, shares has more weight.
Vote vote(const Claims& claims, Source source, const Claim* ally, const Context& context);

}  // namespace cardgraph
