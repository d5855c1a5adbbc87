// The claims of all frames by field, and the steps that give them values in each other's light.
#pragma once

#include <string>
#include <vector>

#include "reconcile/claim.hpp"
#include "reconcile/context.hpp"

namespace cardgraph {

using Frames = std::vector<const Frame*>;
using Pool = std::vector<Claims>;

struct Issuer {
  std::string code;  // empty when unknown
  bool sure = false;
  bool inferred = false;  // from the holder's nationality or address; nothing names it
};

// issuer.cpp
Issuer settle_issuer(const Pool& pool, std::string_view document_type, const Context& context);
void settle_sex(Claims& claims, const Issuer& issuer, const Context& context);
void settle_country(Claims& claims, const Issuer& issuer, const Context& context);

// dates.cpp: leaves each claim of a date with one reading, with its century.
void settle_dates(Pool& pool, const Issuer& issuer, const Context& context);

// realign.cpp: moves printed claims to the fields that a zone or barcode shows them to belong to,
// divides names as it does, and looks in the print for what the network missed.
void realign(Pool& pool, const Frames& frames, std::string_view document_type,
             const Context& context);

// search.cpp
std::optional<Claim> find_in_print(const Claim& coded, const Frame& frame, const Context& context);

// respell.cpp: gives a printed name the letters that OCR lost, if that makes it the zone's name.
void restore_letters(Claim& printed, const Claim& coded, const Alphabet& alphabet);

}  // namespace cardgraph
