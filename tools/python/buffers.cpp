#include "tools/python/buffers.hpp"

#include <algorithm>
#include <cctype>
#include <cstdint>

namespace strata::python {
namespace {

template <class Integer>
CodeRows rows_of(const pybind11::buffer_info& array) {
  const auto columns = static_cast<std::size_t>(array.shape[1]);
  return {static_cast<std::size_t>(array.shape[0]),
          [first = static_cast<const Integer*>(array.ptr), columns](std::size_t row,
                                                                    std::span<std::int64_t> codes) {
            std::copy_n(first + row * columns, columns, codes.begin());
          }};
}

template <class Value>
void declare_array(pybind11::module_& module, const char* name) {
  pybind11::class_<Array<Value>>(module, name, pybind11::buffer_protocol())
      .def_buffer([](Array<Value>& array) {
        return pybind11::buffer_info(array.values().data(), {array.rows(), array.columns()},
                                     {array.columns() * sizeof(Value), sizeof(Value)});
      });
}

}  // namespace

CodeRows rows_in(const pybind11::buffer_info& array) {
  const bool is_signed = std::islower(array.format.back()) != 0;
  switch (array.itemsize) {
    case 1:
      return is_signed ? rows_of<std::int8_t>(array) : rows_of<std::uint8_t>(array);
    case 2:
      return is_signed ? rows_of<std::int16_t>(array) : rows_of<std::uint16_t>(array);
    case 4:
      return is_signed ? rows_of<std::int32_t>(array) : rows_of<std::uint32_t>(array);
    default:
      return rows_of<std::int64_t>(array);
  }
}

void declare_arrays(pybind11::module_& module) {
  declare_array<std::int32_t>(module, "Integers");
  declare_array<bool>(module, "Flags");
}

}  // namespace strata::python
