//   const auto model = cardgraph::Model::load("identity.cardgraph");
//   const auto result = cardgraph::extract(model, cardgraph::parse_document(json));
//   if (const auto* surname = result.find("surname")) greet(surname->value);
//
// A call uses the calling thread alone. Bad input throws cardgraph::Error.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cardgraph/date.hpp"
#include "cardgraph/document.hpp"
#include "cardgraph/error.hpp"
#include "cardgraph/model.hpp"
#include "cardgraph/network.hpp"
#include "cardgraph/result.hpp"

namespace cardgraph {

struct Options {
  // When given, other fields appear nowhere in the result.
  std::optional<std::vector<std::string>> fields;
  // Settles centuries, age and expiry. Defaults to the clock.
  std::optional<Date> today;
  // Runs the network in place of the native engine. Not owned.
  const Network* network = nullptr;
};

Result extract(const Model& model, const Document& document, const Options& options = {});

}  // namespace cardgraph
