#include "engine/kernels/neon.hpp"

const cardgraph::Kernels cardgraph::kNeonDotKernels = kernels_named("neon-dotprod");
