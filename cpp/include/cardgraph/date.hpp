#pragma once

namespace cardgraph {

// A Gregorian date. Month and day are 0 where a document leaves them unknown.
struct Date {
  int year = 0;
  int month = 0;
  int day = 0;
};

}  // namespace cardgraph
