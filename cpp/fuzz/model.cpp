// Any bytes as a model. One that loads must then survive a document.
#include "harness.hpp"
#include "mutators.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace cardgraph;
  try {
    fuzz::check_extraction(Model::from_bytes(fuzz::text_of(data, size)), fuzz::example_document());
  } catch (const Error& error) {
    fuzz::require(
        error.code() == ErrorCode::kInvalidModel || error.code() == ErrorCode::kUnsupportedVersion,
        "a bad model is refused as a model");
  }
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
  return cardgraph::fuzz::mutate_model(data, size, room, seed);
}
