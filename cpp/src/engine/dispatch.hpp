#pragma once

#include <vector>

#include "engine/kernels.hpp"

namespace cardgraph {

// What this processor can run, fastest first.
std::vector<const Kernels*> supported_kernels();

// The fastest, or the one that the environment variable CARDGRAPH_KERNELS names.
const Kernels& choose_kernels();

}  // namespace cardgraph
