// How results spell their enumerations, in JSON and in every binding.
#pragma once

#include "cardgraph/result.hpp"
#include "cardgraph/scan.hpp"

namespace cardgraph {

inline const char* name_of(Source source) {
  return source == Source::kVisual ? "visual" : source == Source::kMrz ? "mrz" : "barcode";
}

inline const char* name_of(CheckStatus status) {
  if (status == CheckStatus::kNotDone) return "not_done";
  return status == CheckStatus::kPassed ? "passed" : "failed";
}

inline const char* name_of(Verdict verdict) {
  if (verdict == Verdict::kDone) return "done";
  return verdict == Verdict::kKeepGoing ? "keep_going" : "turn_over";
}

}  // namespace cardgraph
