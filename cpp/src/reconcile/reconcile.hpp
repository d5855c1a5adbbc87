// From all that the frames of one document claim, to its result.
#pragma once

#include "cardgraph/result.hpp"
#include "reconcile/pool.hpp"

namespace cardgraph {

// The frame borrows `document`.
Frame read_frame(const Model& model, const Document& document, const Options& options,
                 const Context& context);

Result reconcile(const Frames& frames, const Context& context);

// Whether the frames show a document of the model's kind.
bool shows_document(const Frames& frames, const Context& context);

// Removes every trace of the fields that were not asked for.
void keep_requested(Result& result, const Options& options);

}  // namespace cardgraph
