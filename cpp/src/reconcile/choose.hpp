// One value from the claims on a field, and how far to trust it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "reconcile/claim.hpp"
#include "reconcile/context.hpp"

namespace cardgraph {

struct Choice {
  std::string value;
  const Claim* lead = nullptr;      // the claim that the value comes from
  std::vector<const Claim*> shown;  // each source's winner, and then its rivals
  Terms evidence;
  bool vetoed = false;  // never to be accepted, whatever the evidence
  bool in_print = false;
  CheckStatus sources_agree = CheckStatus::kNotDone;
  CheckStatus check_digits = CheckStatus::kNotDone;
};

// Nothing when there is no claim worth giving. The choice points into `claims`.
std::optional<Choice> choose(const Claims& claims, const Context& context);

// A veto halves it.
double confidence_of(const Choice& choice, const Calibration& calibration);

}  // namespace cardgraph
