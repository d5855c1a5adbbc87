// Runs a document through layout, network and CRF, finding which way up each page is on the way.
#pragma once

#include "cardgraph/document.hpp"
#include "decode/tagging.hpp"
#include "layout/layout.hpp"
#include "model/model_parts.hpp"

namespace cardgraph {

struct Print {
  Layout layout;
  Tagging tagging;  // with no lines: no candidates, and the schema's last document type
};

// The network runs once when it is sure that the pages are upright as their boxes suggest, and
// again for each other way up that it must compare.
Print read_print(const ModelParts& model, const Network& network, const Document& document);

}  // namespace cardgraph
