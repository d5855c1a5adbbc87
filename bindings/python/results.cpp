#include <pybind11/stl.h>

#include "bindings.hpp"
#include "io/names.hpp"

namespace py = pybind11;

namespace cardgraph {
namespace {

// A read-only class of the package, whose repr shows the attributes named.
template <typename T>
py::class_<T> record(py::module_& module, const char* name, std::vector<const char*> shown) {
  py::class_<T> type(module, name);
  type.attr("__module__") = "cardgraph";
  type.def("__repr__", [name, shown](py::handle self) {
    std::string text;
    for (const char* attribute : shown) {
      text += (text.empty() ? "" : ", ") + std::string(attribute) + "=";
      text += py::repr(self.attr(attribute));
    }
    return name + ("(" + text + ")");
  });
  return type;
}

py::list corners_of(const Span& span) {
  py::list corners;
  for (const Point& corner : span.quad) corners.append(py::make_tuple(corner.x, corner.y));
  return corners;
}

py::dict fields_of(py::handle self) {
  py::dict fields;
  for (const Field& field : self.cast<const Result&>().fields) {
    fields[py::str(field.name)] =
        py::cast(field, py::return_value_policy::reference_internal, self);
  }
  return fields;
}

py::object field_of(const Check& check) {
  return check.field.empty() ? py::object(py::none()) : py::str(check.field);
}

}  // namespace

void bind_results(py::module_& module) {
  record<Span>(module, "Span", {"page", "segment", "start", "end"})
      .def_readonly("frame", &Span::frame)
      .def_readonly("page", &Span::page)
      .def_readonly("segment", &Span::segment)
      .def_readonly("start", &Span::start)
      .def_readonly("end", &Span::end)
      .def_property_readonly("quad", corners_of);
  record<Reading>(module, "Reading", {"source", "text", "value", "repaired"})
      .def_property_readonly("source", [](const Reading& self) { return name_of(self.source); })
      .def_readonly("text", &Reading::text)
      .def_readonly("value", &Reading::value)
      .def_readonly("spans", &Reading::spans)
      .def_readonly("repaired", &Reading::repaired);
  record<Field>(module, "Field", {"value", "confidence", "accepted"})
      .def_readonly("value", &Field::value)
      .def_readonly("confidence", &Field::confidence)
      .def_readonly("accepted", &Field::accepted)
      .def_readonly("readings", &Field::readings);
  record<Check>(module, "Check", {"name", "field", "status"})
      .def_readonly("name", &Check::name)
      .def_property_readonly("field", field_of)
      .def_property_readonly("status", [](const Check& self) { return name_of(self.status); });
  record<Result>(module, "Result", {"id", "document_type", "issuing_state", "age", "fields"})
      .def_readonly("id", &Result::id)
      .def_readonly("document_type", &Result::document_type)
      .def_readonly("issuing_state", &Result::issuing_state)
      .def_readonly("age", &Result::age)
      .def_property_readonly("fields", fields_of)
      .def_readonly("checks", &Result::checks)
      .def("to_json", [](const Result& self) { return to_json(self); })
      .def("to_dict", [](const Result& self) {
        return py::module_::import("json").attr("loads")(to_json(self));
      });
}

}  // namespace cardgraph
