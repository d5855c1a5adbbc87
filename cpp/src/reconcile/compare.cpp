#include "reconcile/compare.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "mrz/names.hpp"
#include "text/utf8.hpp"

namespace cardgraph {
namespace {

using Text = std::u32string_view;

constexpr std::size_t kLongestCompared = 128;
constexpr std::size_t kShortestPart = 5;

std::size_t edit_distance(Text first, Text second) {
  std::array<std::size_t, kLongestCompared + 1> row;
  std::iota(row.begin(), row.begin() + second.size() + 1, std::size_t{0});
  for (const char32_t point : first) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < second.size(); ++j) {
      const std::size_t replaced = diagonal + (point != second[j]);
      diagonal = row[j + 1];
      row[j + 1] = std::min({replaced, diagonal + 1, row[j] + 1});
    }
  }
  return row[second.size()];
}

bool look_alike(Text first, Text second, const Vocabulary& vocabulary) {
  const auto same = [&](char32_t a, char32_t b) {
    const auto [digit, letter] = std::minmax(a, b);
    return a == b ||
           (digit <= U'9' && vocabulary.digit_like(letter) + '0' == static_cast<int>(digit));
  };
  return std::equal(first.begin(), first.end(), second.begin(), second.end(), same);
}

Likeness compare_keys(Text first, Text second, const Vocabulary& vocabulary) {
  if (first == second) return Likeness::kSame;
  const auto [shorter, longer] = std::minmax({first.size(), second.size()});
  if (longer > kLongestCompared) return Likeness::kDifferent;
  if (look_alike(first, second, vocabulary)) return Likeness::kLookAlike;
  if (shorter >= kShortestPart && first.find(second) != Text::npos) return Likeness::kMore;
  if (shorter >= kShortestPart && second.find(first) != Text::npos) return Likeness::kLess;
  return edit_distance(first, second) * 4 <= longer ? Likeness::kSlip : Likeness::kDifferent;
}

// "RUTH E." of "RUTH ELLEN".
bool ends_in_initial_of(const Claim& name, const Claim& longer) {
  const std::string& text = name.value;
  const std::size_t last = text.find_last_not_of('.');
  const bool initial = last > 1 && last < text.size() && text[last - 1] == ' ';
  return initial && longer.key.compare(0, name.key.size(), name.key) == 0;
}

Likeness compare_with_coded_name(const Claim& name, const Claim& coded, const Alphabet& alphabet) {
  // A barcode may hold accents, and the comparison wants ASCII.
  std::u32string plain = decode_utf8(coded.value).value_or(U"");
  for (char32_t& point : plain) point = point < 0x80 ? point : alphabet.key(point);
  const std::u32string text = decode_utf8(name.value).value_or(U"");
  const NameRelation relation =
      compare_names(text, {encode_utf8(plain), coded.truncated}, alphabet).relation;
  if (relation != NameRelation::kSame && ends_in_initial_of(name, coded)) return Likeness::kLess;
  switch (relation) {
    case NameRelation::kSame:
      return Likeness::kSame;
    case NameRelation::kSlips:
      return Likeness::kSlip;
    case NameRelation::kPrintHasMore:
      return Likeness::kMore;
    case NameRelation::kPrintHasFewer:
      return Likeness::kLess;
    case NameRelation::kDifferent:
      break;
  }
  return Likeness::kDifferent;
}

int differing_digits(int first, int second) {
  return (first % 10 != second % 10) + (first / 10 % 10 != second / 10 % 10);
}

Likeness compare_dates(const DateReading& first, const DateReading& second) {
  const Date &a = first.date, &b = second.date;
  const bool centuries = first.century_printed && second.century_printed;
  const int years = differing_digits(a.year, b.year) + (centuries && a.year / 100 != b.year / 100);
  const int digits = years + differing_digits(a.month, b.month) + differing_digits(a.day, b.day);
  if (digits == 0) return Likeness::kSame;
  if (years == 0 && (a.month == b.month || a.month == 0 || b.month == 0)) {
    if (b.day == 0 && a.month != 0) return Likeness::kMore;
    if (a.day == 0) return Likeness::kLess;
  }
  return digits == 1 ? Likeness::kSlip : Likeness::kDifferent;
}

Likeness reversed(Likeness likeness) {
  if (likeness == Likeness::kMore) return Likeness::kLess;
  return likeness == Likeness::kLess ? Likeness::kMore : likeness;
}

// What the claims of two sets say of one field.
struct Testimony {
  bool tie = false;    // two of them are the same
  bool near = false;   // two may be the same, misread
  bool clash = false;  // two cannot be the same
  bool doubt = false;  // two differ, and one may be junk
};

// A misreading is the likelier cause of a small difference, unless both sides were read surely.
bool is_sure(const Claim& claim) {
  constexpr float kSure = 0.97f;
  return claim.trust == Trust::kVerified ||
         (is_clean(claim) && claim.network >= kSure && claim.ocr.value_or(1) >= kSure);
}

bool is_name(std::size_t field) { return field <= kFullName; }

ClaimList witnesses(const ClaimList& claims, std::size_t field) {
  ClaimList found;
  for (const Claim* claim : claims) {
    if (field >= kDocumentNumber && is_filler(*claim)) continue;
    if (claim->field == field && found.size() < kMostCompared) found.push_back(claim);
  }
  return found;
}

void hear(const ClaimList& first, const ClaimList& second, const Context& context,
          Testimony& testimony) {
  for (const Claim* a : first) {
    for (const Claim* b : second) {
      if (testimony.tie) return;
      const Likeness likeness = compare(*a, *b, context);
      // Optional data that differs is no evidence: it need not be a personal number.
      const bool optional = a->field == kPersonalNumber && !(a->printed() && b->printed());
      if (likeness <= Likeness::kLookAlike) {
        testimony.tie = true;
      } else if (likeness == Likeness::kSlip ? !is_sure(*a) || !is_sure(*b)
                                             : likeness != Likeness::kDifferent) {
        testimony.near = true;
      } else if (!optional) {
        (is_clean(*a) && is_clean(*b) ? testimony.clash : testimony.doubt) = true;
      }
    }
  }
}

// A whole name against a part of one, which it should hold.
void hear_whole_name(const ClaimList& wholes, const ClaimList& parts, const Context& context,
                     Testimony& testimony) {
  for (const Claim* whole : wholes) {
    for (const Claim* part : parts) {
      if (testimony.tie) return;
      testimony.tie = whole->key.find(part->key) != Text::npos ||
                      compare(*whole, *part, context) <= Likeness::kMore;
      testimony.clash |= is_sure(*whole) && is_sure(*part);
    }
  }
}

}  // namespace

Likeness compare(const Claim& first, const Claim& second, const Context& context) {
  const FieldKind kind = context.kind(first.field);
  if (kind == FieldKind::kDate) {
    Likeness closest = Likeness::kDifferent;
    for (const DateReading& a : first.dates) {
      for (const DateReading& b : second.dates) closest = std::min(closest, compare_dates(a, b));
    }
    return closest;
  }
  if (first.key == second.key) return Likeness::kSame;
  if (kind == FieldKind::kSex || kind == FieldKind::kCountry) return Likeness::kDifferent;
  if (kind == FieldKind::kName && !second.printed()) {
    return compare_with_coded_name(first, second, context.alphabet);
  }
  if (kind == FieldKind::kName && !first.printed()) {
    return reversed(compare_with_coded_name(second, first, context.alphabet));
  }
  return compare_keys(first.key, second.key, context.vocabulary);
}

float similarity(Text first, Text second) {
  const std::size_t longer = std::max({first.size(), second.size(), std::size_t{1}});
  if (longer > kLongestCompared) return first == second;
  return 1 - static_cast<float>(edit_distance(first, second)) / static_cast<float>(longer);
}

bool is_individual(std::size_t field) {
  return field == kGivenNames || field == kFullName || field == kDateOfBirth ||
         field == kDocumentNumber || field == kPersonalNumber;
}

Kinship kinship(const ClaimList& first, const ClaimList& second, const Context& context) {
  constexpr IdentityField kTelling[] = {kSurname,        kGivenNames,    kFullName,
                                        kDateOfBirth,    kDateOfIssue,   kDateOfExpiry,
                                        kDocumentNumber, kPersonalNumber};
  if (first.empty() || second.empty()) return Kinship::kUnknown;
  std::array<bool, kIssuingState> tied{};
  int ties = 0, clashes = 0;
  int individual = 0;  // ties of such fields, less their doubts
  for (const IdentityField field : kTelling) {
    const ClaimList ours = witnesses(first, field), theirs = witnesses(second, field);
    Testimony testimony;
    hear(ours, theirs, context, testimony);
    if (field == kSurname || field == kGivenNames) {
      hear_whole_name(witnesses(first, kFullName), theirs, context, testimony);
      hear_whole_name(witnesses(second, kFullName), ours, context, testimony);
    }
    if (testimony.clash && !testimony.tie && is_name(field) && field != kFullName) {
      // The network may have swapped the parts of the name.
      Testimony swapped;
      hear(ours, witnesses(second, field == kSurname ? kGivenNames : kSurname), context, swapped);
      testimony.near |= swapped.tie;
    }
    tied[field] = testimony.tie;
    ties += testimony.tie;
    if (is_individual(field))
      individual += testimony.tie ? 1 : -(testimony.doubt && !testimony.near);
    clashes += testimony.clash && !testimony.tie && !testimony.near;
  }
  const bool numbered = tied[kDocumentNumber] || tied[kPersonalNumber];
  // A clash beside these is a fault of one field, not the mark of another holder.
  const bool one_holder =
      numbered || (tied[kDateOfBirth] && (tied[kGivenNames] || tied[kFullName]));
  if (clashes > 0) {
    return one_holder && ties > clashes ? Kinship::kSameDocument : Kinship::kDifferentDocuments;
  }
  const bool enough = numbered || tied[kFullName] || (individual > 0 && ties > 1);
  return enough ? Kinship::kSameDocument : Kinship::kUnknown;
}

}  // namespace cardgraph
