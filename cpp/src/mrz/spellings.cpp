#include "mrz/spellings.hpp"

namespace cardgraph::mrz {
namespace {

struct Spelling {
  std::u32string_view letters;
  std::string_view spellings;
};

// ICAO 9303 part 3, where a letter is more than its base without an accent.
constexpr Spelling kAccented[] = {
    {U"Ää", "AE A"}, {U"Åå", "AA A"},     {U"Ææ", "AE"},      {U"ÖöØø", "OE O"},  {U"Őő", "O OE"},
    {U"Œœ", "OE"},   {U"Üü", "UE UXX U"}, {U"Űű", "U UE"},    {U"Ññ", "N NXX"},   {U"ßẞ", "SS"},
    {U"Þþ", "TH"},   {U"Ĳĳ", "IJ"},       {U"ĐđÐð", "D DJ"},  {U"Ŋŋ", "N"},       {U"Ŧŧ", "T"},
    {U"Ŀŀ", "L"},    {U"Əə", "A E"},      {U"Ёё", "E IO YO"}, {U"Йй", "I Y J -"}, {U"Її", "I YI"},
    {U"Ѓѓ", "G GJ"}, {U"Ќќ", "K KJ"},     {U"Ўў", "U W"},     {U"ʻʼ", "-"},
};

// By the alphabet's keys: ICAO's spelling first, then its national exceptions and older practice.
// Greek follows ELOT 743.
constexpr Spelling kOtherScripts[] = {
    {U"аα", "A"},        {U"б", "B"},      {U"в", "V"},        {U"г", "G H GH"},
    {U"ґ", "G"},         {U"дδ", "D"},     {U"ђ", "D DJ"},     {U"е", "E IE YE"},
    {U"є", "IE YE E"},   {U"ж", "ZH Z J"}, {U"зζ", "Z"},       {U"ѕ", "DZ"},
    {U"и", "I Y"},       {U"іι", "I"},     {U"ј", "J"},        {U"кκ", "K"},
    {U"лλ", "L"},        {U"љ", "LJ"},     {U"мμ", "M"},       {U"нν", "N"},
    {U"њ", "NJ"},        {U"оοω", "O"},    {U"пπ", "P"},       {U"рρ", "R"},
    {U"сσ", "S"},        {U"тτ", "T"},     {U"ћ", "C"},        {U"уѫ", "U OU"},
    {U"фφ", "F PH"},     {U"х", "KH H"},   {U"ц", "TS C TC"},  {U"ч", "CH C"},
    {U"џ", "DZ DJ DZH"}, {U"ш", "SH S"},   {U"щ", "SHCH SHT"}, {U"ъ", "IE A -"},
    {U"ы", "Y"},         {U"ь", "- I Y"},  {U"эε", "E"},       {U"ю", "IU YU"},
    {U"я", "IA YA"},     {U"β", "V B"},    {U"γ", "G N"},      {U"η", "I E"},
    {U"θ", "TH"},        {U"ξ", "X"},      {U"υ", "Y U V F"},  {U"χ", "CH H"},
    {U"ψ", "PS"},
};

constexpr Spelling kDigraphs[] = {{U"μπ", "B"}, {U"ντ", "D"}, {U"γκ", "G"}, {U"кс", "X"}};

constexpr Spelling kLostAccents[] = {
    {U"A", "AE AA"}, {U"O", "OE"}, {U"U", "UE UXX"}, {U"N", "NXX"}, {U"B", "SS"}, {U"P", "TH"},
};

template <std::size_t kSize>
std::string_view look_up(const Spelling (&table)[kSize], char32_t letter) {
  for (const Spelling& entry : table) {
    if (entry.letters.find(letter) != std::u32string_view::npos) return entry.spellings;
  }
  return {};
}

}  // namespace

std::string_view spellings_of(char32_t point, const Alphabet& alphabet) {
  constexpr std::string_view kCapitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  constexpr std::string_view kDigits = "0123456789";
  if (point > 0x7F) {
    if (const std::string_view special = look_up(kAccented, point); !special.empty())
      return special;
  }
  const char32_t key = alphabet.key(point);
  if (key >= U'a' && key <= U'z') return kCapitals.substr(key - U'a', 1);
  if (key >= U'0' && key <= U'9') return kDigits.substr(key - U'0', 1);
  return look_up(kOtherScripts, key);
}

char digraph_of(char32_t first, char32_t second, const Alphabet& alphabet) {
  if (first <= 0x7F) return 0;
  const char32_t keys[] = {alphabet.key(first), alphabet.key(second)};
  for (const Spelling& entry : kDigraphs) {
    if (entry.letters == std::u32string_view(keys, 2)) return entry.spellings[0];
  }
  return 0;
}

std::string_view spellings_if_accented(char letter) {
  return look_up(kLostAccents, static_cast<char32_t>(letter));
}

}  // namespace cardgraph::mrz
