#include <vector>

#include "bindings.hpp"
#include "io/document_reader.hpp"

namespace py = pybind11;

namespace cardgraph {
namespace {

struct PythonValue {
  py::object object;

  bool is_object() const { return PyDict_Check(object.ptr()); }

  std::optional<PythonValue> member(const char* key) const {
    // A scan of a few short keys is quicker than making a str to look one up.
    PyObject *name, *value;
    for (Py_ssize_t at = 0; PyDict_Next(object.ptr(), &at, &name, &value);) {
      if (!PyUnicode_Check(name) || PyUnicode_CompareWithASCIIString(name, key) != 0) continue;
      if (value == Py_None) break;
      return PythonValue{py::reinterpret_borrow<py::object>(value)};
    }
    return std::nullopt;
  }

  std::optional<std::string_view> text() const {
    Py_ssize_t size;
    const char* const bytes = PyUnicode_AsUTF8AndSize(object.ptr(), &size);
    if (bytes == nullptr) return failed();
    return std::string_view(bytes, static_cast<std::size_t>(size));
  }

  // Also numpy's scalars.
  std::optional<double> number() const {
    if (PyBool_Check(object.ptr())) return std::nullopt;
    const double value = PyFloat_AsDouble(object.ptr());
    if (value == -1 && PyErr_Occurred()) return failed();
    return value;
  }

  // Also tuples and numpy's arrays.
  std::optional<std::vector<PythonValue>> items() const {
    PyObject* const source = object.ptr();
    if (!PySequence_Check(source) || PyUnicode_Check(source) || PyBytes_Check(source)) {
      return std::nullopt;
    }
    const auto fast = py::reinterpret_steal<py::object>(PySequence_Fast(source, ""));
    if (!fast) return failed();
    std::vector<PythonValue> values(static_cast<std::size_t>(PySequence_Fast_GET_SIZE(fast.ptr())));
    PyObject** item = PySequence_Fast_ITEMS(fast.ptr());
    for (PythonValue& value : values) value.object = py::reinterpret_borrow<py::object>(*item++);
    return values;
  }

  static std::nullopt_t failed() {
    PyErr_Clear();
    return std::nullopt;
  }
};

}  // namespace

Document document_from(py::handle source) {
  if (py::isinstance<py::bytes>(source)) return parse_document(source.cast<std::string_view>());
  return DocumentReader<PythonValue>().read({py::reinterpret_borrow<py::object>(source)});
}

}  // namespace cardgraph
