// The claims of machine-readable zones and barcodes.
#pragma once

#include "reconcile/claim.hpp"
#include "reconcile/context.hpp"

namespace cardgraph {

// The frame's visual claims guide repairs. Those that lie within a zone are withdrawn.
void add_zone_claims(Frame& frame, const Context& context);

void add_barcode_claims(Frame& frame, const Context& context);

}  // namespace cardgraph
