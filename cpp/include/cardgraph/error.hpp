#pragma once

#include <stdexcept>
#include <string>

namespace cardgraph {

enum class ErrorCode {
  kInvalidArgument = 1,
  kInvalidDocument = 2,
  kInvalidModel = 3,
  kUnsupportedVersion = 4,
  kIo = 5,
  kLimitExceeded = 6,
  kBackend = 7,
};

// The message names the place and the cause, and never quotes a document's text.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  ErrorCode code() const { return code_; }

 private:
  ErrorCode code_;
};

}  // namespace cardgraph
