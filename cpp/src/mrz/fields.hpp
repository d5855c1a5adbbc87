// From the aligned lines of a zone to its values, their checks and their trust.
#pragma once

#include "layout/layout.hpp"
#include "mrz/formats.hpp"
#include "mrz/grid.hpp"
#include "mrz/zone.hpp"

namespace cardgraph::mrz {

struct Context {
  const Layout& layout;
  const IsCountryCode& is_country_code;
  const ZoneHints& hints;
};

struct ZoneReading {
  Zone zone;
  // Of check digits, which tell one format or alignment from another.
  int passed = 0;
  int failed = 0;
};

ZoneReading read_fields(const Format& format, const AlignedLines& lines, const Context& context);

}  // namespace cardgraph::mrz
