// The one seam of the runtime: all that comes before and after it is the same on every backend.
#pragma once

#include <cstdint>
#include <vector>

namespace cardgraph {

constexpr int kCodesPerCharacter = 3;
constexpr int kLineFeatures = 16;
constexpr int kEdgeFeatures = 20;

// Row-major tensors for a document of L lines and C characters, with K neighbours a line.
struct NetworkInputs {
  int neighbour_count = 0;               // K
  std::vector<std::int32_t> lengths;     // [L], each at least 1; they sum to C
  std::vector<std::int32_t> codes;       // [C, 3]: symbol, class of its word, class of its phrase
  std::vector<std::int32_t> above;       // [C]: the character that stands above, or C for none
  std::vector<float> lines;              // [L, kLineFeatures]
  std::vector<std::int32_t> neighbours;  // [L, K]
  std::vector<float> edges;              // [L, K, kEdgeFeatures]
};

struct NetworkOutputs {
  std::vector<float> emissions;      // [C, tags]
  std::vector<float> upright;        // [L]: log odds that the line's page is the right way up
  std::vector<float> document_type;  // [document types]: logits
};

class Network {
 public:
  virtual ~Network() = default;
  virtual NetworkOutputs run(const NetworkInputs& inputs) const = 0;
};

}  // namespace cardgraph
