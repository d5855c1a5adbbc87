#pragma once

#include <cstddef>
#include <string>

#include "cardgraph/document.hpp"

namespace cardgraph {

// Throws Error for a document that is past a limit, or holds a number that makes no sense.
void validate(const Document& document);

// "pages[0].segments[12]"
std::string place_of(std::size_t page);
std::string place_of(std::size_t page, std::size_t segment);

[[noreturn]] void reject(const std::string& place, const std::string& cause);

}  // namespace cardgraph
