// Changes that keep an input well formed, so that most runs get past its parser.
// Both have the contract of LLVMFuzzerCustomMutator.
#pragma once

#include <cstddef>
#include <cstdint>

namespace cardgraph::fuzz {

// Mostly changes one value of the JSON.
std::size_t mutate_json(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed);

// Mostly changes one value of the header or the bytes of one tensor, and repairs the checksum.
std::size_t mutate_model(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed);

}  // namespace cardgraph::fuzz
