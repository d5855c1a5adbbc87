#include "barcode/aamva.hpp"

#include <algorithm>

#include "barcode/elements.hpp"
#include "values/calendar.hpp"

namespace cardgraph {
namespace {

// Issuer identification numbers. The rest of their two ranges belong to the United States.
constexpr int kCanadianIssuers[] = {604426, 604428, 604429, 604432, 604433, 604434, 636012,
                                    636013, 636016, 636017, 636028, 636044, 636048};
constexpr int kMexicanIssuers[] = {636056, 636057};
constexpr std::string_view kAbsent[] = {"NONE", "UNAVL", "UNAVAIL", "unavl", "unavail"};

template <typename Range, typename Value>
bool holds(const Range& range, const Value& value) {
  return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

void append(std::string& text, std::string_view joint, std::string_view more) {
  if (!text.empty() && !more.empty()) text += joint;
  text += more;
}

// Single spaces, and none at the ends. Each of `blanks` counts as a space.
std::string tidy(std::string_view text, std::string_view blanks = " ") {
  std::string words;
  while (!text.empty()) {
    const std::size_t size = std::min(text.find_first_of(blanks), text.size());
    append(words, " ", text.substr(0, size));
    text.remove_prefix(std::min(size + 1, text.size()));
  }
  return words;
}

// A value on its way to being a field, which is as sure as all that went into it.
BarcodeField field_of(const Element& element) {
  BarcodeField field;
  field.text = tidy(element.value);
  field.value = field.text.substr(0, field.text.find_last_not_of(", ") + 1);
  if (holds(kAbsent, field.value)) field.text = field.value = "";
  // What a scanner or a decoder puts for a letter that it cannot give.
  const bool lossy = field.value.find('?') != std::string::npos ||
                     field.value.find("\xEF\xBF\xBD") != std::string::npos;
  field.sure = element.sure && !lossy;
  return field;
}

BarcodeField joined(BarcodeField first, std::string_view joint, const BarcodeField& second) {
  append(first.text, " ", second.text);
  append(first.value, joint, second.value);
  first.sure = first.sure && second.sure;
  first.truncated = first.truncated || second.truncated;
  return first;
}

// MMDDCCYY or CCYYMMDD. No century is a month, so at most one of them gives a date.
std::string iso_date(std::string digits) {
  digits.erase(
      std::remove_if(digits.begin(), digits.end(), [](char c) { return c == '-' || c == '/'; }),
      digits.end());
  if (digits.size() != 8 || leading_number(digits, 8) < 0) return "";
  const auto part = [&](std::size_t at, std::size_t size) {
    return leading_number(std::string_view(digits).substr(at), size);
  };
  for (const Date& date :
       {Date{part(4, 4), part(0, 2), part(2, 2)}, Date{part(0, 4), part(4, 2), part(6, 2)}}) {
    if (date.year >= 1900 && date.year < 2100 && is_complete(date) && is_valid(date)) {
      return to_iso(date);
    }
  }
  return "";
}

std::string sex_letter(const std::string& code) {
  if (code == "1" || code == "M") return "M";
  if (code == "2" || code == "F") return "F";
  return code == "9" || code == "X" ? "X" : "";
}

// "232690000" is printed 23269, "232691234" 23269-1234, and "K1A0B1" K1A 0B1.
std::string printed_postcode(const std::string& encoded) {
  std::string code;
  for (const char c : encoded) {
    if (c != ' ' && c != '-') code += c;
  }
  const auto padding_from = [&](std::size_t at) {
    return code.find_first_not_of('0', at) == std::string::npos;
  };
  if (padding_from(0)) return "";
  if (leading_number(code, 5) >= 0 && padding_from(5)) return code.substr(0, 5);
  if (leading_number(code, 9) >= 0 && padding_from(9)) {
    return code.substr(0, 5) + '-' + code.substr(5, 4);
  }
  const bool ascii = std::none_of(code.begin(), code.end(), [](char c) { return c & 0x80; });
  if (ascii && code.size() >= 6 && is_capital(code[0]) && padding_from(6)) {
    return code.substr(0, 3) + ' ' + code.substr(3, 3);
  }
  return encoded;
}

class Record {
 public:
  explicit Record(const Envelope& envelope) : envelope_(envelope), elements_(envelope) {}

  Barcode read() {
    barcode_.version = envelope_.version;
    if (envelope_.subfile_type == "DL") barcode_.document_type = "driving_licence";
    if (envelope_.subfile_type == "ID") barcode_.document_type = "id_card";
    barcode_.issuing_state = issuing_state();
    add_names();
    add("date_of_birth", converted("DBB", iso_date));
    add("date_of_issue", converted("DBD", iso_date));
    add("date_of_expiry", converted("DBA", iso_date));
    add("sex", converted("DBC", sex_letter));
    add("document_number", get("DAQ"));
    add_address();
    return std::move(barcode_);
  }

 private:
  BarcodeField get(std::string_view code) const { return field_of(elements_[code]); }

  template <typename Convert>
  BarcodeField converted(std::string_view code, const Convert& convert) const {
    BarcodeField field = get(code);
    field.value = convert(field.value);
    return field;
  }

  void add(const char* name, BarcodeField field) {
    field.name = name;
    if (!field.value.empty()) barcode_.fields.push_back(std::move(field));
  }

  std::string issuing_state() const {
    const std::string stated = get("DCG").value;
    if (stated == "USA" || stated == "CAN" || stated == "MEX") return stated;
    if (holds(kCanadianIssuers, envelope_.issuer)) return "CAN";
    if (holds(kMexicanIssuers, envelope_.issuer)) return "MEX";
    return envelope_.issuer / 100 == 6360 || envelope_.issuer / 100 == 6044 ? "USA" : "";
  }

  BarcodeField name(std::string_view code, std::string_view truncation_code) const {
    BarcodeField field = converted(code, [](const std::string& text) { return tidy(text, " ,$"); });
    field.truncated = get(truncation_code).value == "T";
    return field;
  }

  BarcodeField given_names() const {
    const BarcodeField first = name("DAC", "DDF");
    const BarcodeField both = name("DCT", "DDF");
    BarcodeField given = first.value.empty() ? both : first;
    BarcodeField middle = name("DAD", "DDG");
    // Some issuers give the middle name in both elements.
    const std::string ending = ' ' + middle.value;
    const bool repeated = given.value.size() > ending.size() &&
                          given.value.substr(given.value.size() - ending.size()) == ending;
    if (repeated || middle.value == "NMN") middle.value = "";
    if (both.value.rfind(first.value + ' ', 0) == 0 && middle.value.empty()) given = both;
    given.sure = given.sure && !given.value.empty();
    return joined(given, " ", middle);
  }

  void add_names() {
    BarcodeField surname = name(get("DCS").value.empty() ? "DAB" : "DCS", "DDE");
    BarcodeField given = given_names();
    const BarcodeField whole = get("DAA");
    if (surname.value.empty() && !whole.value.empty()) {
      // Surname, first name, middle name and suffix.
      std::vector<std::string> parts(1);
      for (const char c : whole.value) {
        if (c == ',' || c == '$' || c == '@') {
          parts.emplace_back();
        } else {
          parts.back() += c;
        }
      }
      if (parts.size() == 1) return add("full_name", whole);
      surname = given = whole;
      surname.value = tidy(parts[0]);
      given.value = tidy(parts[1] + ' ' + (parts.size() > 2 ? parts[2] : ""));
    }
    add("surname", surname);
    add("given_names", given);
    // A holder may have one name only, but only a whole record shows that.
    if (given.value.empty()) given.sure = elements_["DAC"].sure && elements_["DCT"].sure;
    BarcodeField full = joined(given, " ", surname);
    if (given.text == surname.text) full.text = surname.text;
    full.sure = full.sure && !surname.value.empty();
    add("full_name", full);
  }

  void add_address() {
    // Version 1 also has a residential address, which stands in for a missing postal one.
    const bool postal = !get("DAG").value.empty();
    const BarcodeField street = get(postal ? "DAG" : "DAL");
    if (street.value.empty()) return;
    const BarcodeField town = get(postal ? "DAI" : "DAN");
    const BarcodeField state = get(postal ? "DAJ" : "DAO");
    const BarcodeField postcode = converted(postal ? "DAK" : "DAP", printed_postcode);
    BarcodeField address = joined(street, " ", get(postal ? "DAH" : "DAM"));
    address = joined(joined(joined(address, " ", town), ", ", state), " ", postcode);
    address.sure = address.sure && !town.value.empty() && !state.value.empty();
    add("address", address);
  }

  const Envelope& envelope_;
  Elements elements_;
  Barcode barcode_;
};

}  // namespace

std::optional<Barcode> parse_aamva(std::string_view bytes) {
  // Without a header, it takes this many fields to be sure that the bytes are a record at all.
  constexpr std::size_t kConvincingFields = 4;
  const Envelope envelope = open_envelope(bytes);
  Barcode barcode = Record(envelope).read();
  if (barcode.fields.size() < (envelope.has_header ? 1 : kConvincingFields)) return std::nullopt;
  return barcode;
}

}  // namespace cardgraph
