// How results spell their enumerations, in JSON and in every binding.
#pragma once

#include "cardgraph/result.hpp"

namespace cardgraph {

inline const char* name_of(Source source) {
  return source == Source::kVisual ? "visual" : source == Source::kMrz ? "mrz" : "barcode";
}

inline const char* name_of(CheckStatus status) {
  if (status == CheckStatus::kNotDone) return "not_done";
  return status == CheckStatus::kPassed ? "passed" : "failed";
}

}  // namespace cardgraph
