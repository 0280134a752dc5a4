// Arrays cross to and from Python as buffers, so that one build works with every version of NumPy.
#pragma once

#include <cstddef>
#include <span>

#include <pybind11/pybind11.h>

#include "strata/arrays.hpp"

namespace strata::python {

/// The array has two dimensions, and aligned native integers in C order. It must outlive the rows.
CodeRows rows_in(const pybind11::buffer_info& array);

template <class Value>
std::span<Value> values_in(const pybind11::buffer_info& array) {
  return {static_cast<Value*>(array.ptr), static_cast<std::size_t>(array.size)};
}

/// Lets `numpy.asarray` take over an `Array` with no copy.
void declare_arrays(pybind11::module_& module);

}  // namespace strata::python
