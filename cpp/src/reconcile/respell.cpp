// OCR reads "MÜLLER" as "MULLER". Where the zone has MUELLER, the two together show the letter.
#include <algorithm>
#include <utility>

#include "mrz/names.hpp"
#include "reconcile/pool.hpp"
#include "text/utf8.hpp"

namespace cardgraph {
namespace {

// What OCR gives, and the letters of several codes that it may stand for.
constexpr std::pair<std::u32string_view, std::u32string_view> kLostLetters[] = {
    {U"AÄÅÁÀÂÃ", U"ÄÅ"}, {U"aäåáàâã", U"äå"}, {U"OÓÒÔÕ", U"Ö"}, {U"oóòôõ", U"ö"},
    {U"UÚÙÛ", U"Ü"},     {U"uúùû", U"ü"},     {U"N", U"Ñ"},     {U"n", U"ñ"},
    {U"E", U"Æ"},        {U"e", U"æ"},        {U"PB", U"Þ"},    {U"B", U"ß"}};
constexpr int kMostSlips = 3;

int slips_of(std::u32string_view name, CodedName coded, const Alphabet& alphabet) {
  const NameComparison comparison = compare_names(name, coded, alphabet);
  if (comparison.relation == NameRelation::kSame) return 0;
  // Against a name that may be cut short, one lost letter can pass for a lost word.
  if (comparison.relation == NameRelation::kPrintHasFewer && coded.truncated) return kMostSlips;
  return comparison.relation == NameRelation::kSlips ? comparison.distance : kMostSlips + 1;
}

}  // namespace

void restore_letters(Claim& printed, const Claim& coded, const Alphabet& alphabet) {
  if (printed.key == coded.key) return;
  const CodedName code{coded.value, coded.truncated};
  std::u32string name = decode_utf8(printed.value).value();
  int slips = slips_of(name, code, alphabet);
  if (slips == 0 || slips > kMostSlips) return;
  for (std::size_t at = 0; at < name.size() && slips > 0; ++at) {
    for (const auto& [read, meant] : kLostLetters) {
      if (read.find(name[at]) == std::u32string_view::npos) continue;
      for (const char32_t letter : meant) {
        const char32_t before = std::exchange(name[at], letter);
        const int fewer = slips_of(name, code, alphabet);
        if (fewer >= slips) name[at] = before;
        slips = std::min(slips, fewer);
      }
    }
  }
  if (slips > 0) return;
  set_value(printed, encode_utf8(name), alphabet);
  printed.repaired = printed.prompted = true;
  // OE stands for Ø as well as Ö.
  printed.unsettled = name.find_first_of(U"Öö") != std::u32string::npos;
}

}  // namespace cardgraph
