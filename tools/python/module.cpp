// strata._strata, which only strata/__init__.py calls. Arrays cross as buffers, so that one build
// works with every version of NumPy.
#include <algorithm>
#include <cctype>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <system_error>
#include <tuple>
#include <utility>
#include <vector>

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "puzzles/api/state_arrays.hpp"
#include "puzzles/cases/read_cases.hpp"
#include "puzzles/definitions/load.hpp"
#include "puzzles/model/state_text.hpp"
#include "strata/puzzles.hpp"
#include "tools/python/call.hpp"
#include "tools/python/kept_search.hpp"
#include "tools/python/keywords.hpp"
#include "tools/render/census.hpp"

namespace py = pybind11;

namespace strata::python {
namespace {

template <class Integer>
CodeRows rows_of(const py::buffer_info& array) {
  const auto columns = static_cast<std::size_t>(array.shape[1]);
  return {static_cast<std::size_t>(array.shape[0]),
          [first = static_cast<const Integer*>(array.ptr), columns](std::size_t row,
                                                                    std::span<std::int64_t> codes) {
            std::copy_n(first + row * columns, columns, codes.begin());
          }};
}

/// The array has two dimensions, and aligned native integers in C order.
CodeRows code_rows(const py::buffer_info& array) {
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

std::span<std::int32_t> int32_span(const py::buffer_info& array) {
  return {static_cast<std::int32_t*>(array.ptr), static_cast<std::size_t>(array.size)};
}

struct LayerReporter : Observer {
  explicit LayerReporter(Call& its_call) : call(its_call) {}
  void on_layer(const LayerReport& layer) override { call.report(layer.states); }

  Call& call;
};

class BoundPuzzle {
 public:
  explicit BoundPuzzle(LoadedPuzzle puzzle)
      : puzzle_(std::move(puzzle)), codes_(puzzle_.definition()) {}

  const LoadedPuzzle& puzzle() const { return puzzle_; }
  const puzzles::Model& model() const { return puzzle_.definition().model; }
  const puzzles::StateCodes& codes() const { return codes_; }

  std::string text_of(const std::vector<std::int64_t>& row) const {
    puzzles::State state;
    codes_.decode(row, state);
    return format_state(model(), state);
  }

  bool reads_as_case(const std::string& text) {
    if (!language_) language_.emplace(puzzle_.definition(), case_syntax(puzzle_.definition()));
    puzzles::CaseList list;
    read_case(*language_, text, list);
    return list.valid_count == 1;
  }

  auto explore(const Keywords& keywords, const Progress& progress) const {
    Census census;
    run_call(progress, [&](Call& call) {
      LayerReporter reporter(call);
      Options options = search_options(keywords, call.stop);
      options.observer = &reporter;
      census = strata::explore(puzzle_, options);
    });
    return std::tuple(census.layers, census.complete);
  }

  auto solve(const std::string& text, const Keywords& keywords) {
    Answer answer;
    run_call(py::none(), [&](Call& call) {
      search_.take_turn(puzzle_, keywords, call,
                        [&](Solver& solver) { answer = solver.solve(text); });
    });
    if (answer.status == Status::invalid) throw std::invalid_argument(answer.error);
    if (answer.status == Status::out_of_memory) {
      throw OutOfMemory("not enough memory for the case, whose distance is at least " +
                        std::to_string(answer.at_least) +
                        ". Try more memory, max_depth or time_limit");
    }
    return std::tuple(name_of(answer.status), answer.moves, answer.at_least, answer.at_most);
  }

  void find_distances(const py::buffer& states, const py::buffer& distances,
                      const Keywords& keywords, const Progress& progress) {
    const py::buffer_info in = states.request();
    const py::buffer_info out = distances.request(true);
    run_call(progress, [&](Call& call) {
      search_.take_turn(puzzle_, keywords, call, [&](Solver& solver) {
        solver.distances(code_rows(in), int32_span(out),
                         [&](std::size_t rows) { call.report(rows); });
      });
    });
  }

  void generate(const py::buffer& states, bool distinct, const Keywords& keywords,
                const Progress& progress) const {
    const py::buffer_info out = states.request(true);
    puzzles::DrawRequest request = draw_request(keywords);
    request.cases = out.shape[0];
    request.distinct = distinct;
    run_call(progress, [&](Call& call) {
      draw_codes(puzzle_.definition(), codes_, request, search_options(keywords, call.stop),
                 int32_span(out), [&](std::size_t rows) { call.report(rows); });
    });
  }

 private:
  LoadedPuzzle puzzle_;
  puzzles::StateCodes codes_;
  KeptSearch search_;
  std::optional<puzzles::CaseLanguage> language_;
};

std::unique_ptr<BoundPuzzle> load_bound(const std::string& name_or_path,
                                        const std::vector<std::string>& goals, bool zero_based,
                                        const Keywords& keywords) {
  std::unique_ptr<BoundPuzzle> puzzle;
  run_call(py::none(), [&](Call& /*call*/) {
    LoadOptions options = load_options(keywords);
    options.goals = goals;
    options.zero_based = zero_based;
    puzzle = std::make_unique<BoundPuzzle>(load(name_or_path, options));
  });
  return puzzle;
}

std::unique_ptr<BoundPuzzle> bind_permutations(
    const std::vector<std::pair<std::string, std::vector<std::int64_t>>>& lists,
    const std::vector<std::string>& goal) {
  std::vector<NamedPermutation> moves;
  moves.reserve(lists.size());
  for (const auto& [name, takes] : lists) moves.push_back({name, takes});
  return std::make_unique<BoundPuzzle>(permutations(moves, goal));
}

/// pybind11 itself turns std::invalid_argument into ValueError, and std::bad_alloc into
/// MemoryError.
void translate(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const OutOfMemory& error) {
    PyErr_SetString(PyExc_MemoryError, error.what());
  } catch (const std::system_error& error) {
    // Given the number, Python picks the subclass, such as PermissionError.
    const auto message = py::reinterpret_steal<py::str>(PyUnicode_DecodeFSDefault(error.what()));
    PyErr_SetObject(PyExc_OSError, py::make_tuple(error.code().value(), message).ptr());
  }
}

void declare(py::module_& module) {
  py::register_local_exception_translator(translate);
  py::module_::import("os").attr("register_at_fork")(
      py::arg("before") = py::cpp_function(before_fork),
      py::arg("after_in_child") = py::cpp_function(after_fork_in_child));
  module.attr("version") = STRATA_VERSION;
  py::class_<BoundPuzzle>(module, "Puzzle")
      .def("name", [](const BoundPuzzle& self) { return self.puzzle().name(); })
      .def("goal", [](const BoundPuzzle& self) { return self.puzzle().goal(); })
      .def("notes", [](const BoundPuzzle& self) { return self.puzzle().notes(); })
      .def("slots", [](const BoundPuzzle& self) { return self.puzzle().slots(); })
      .def("labels", [](const BoundPuzzle& self) { return self.codes().texts(); })
      .def("numbers_are_codes",
           [](const BoundPuzzle& self) { return self.codes().numbers_are_codes(); })
      .def("moves", [](const BoundPuzzle& self) { return self.puzzle().moves(); })
      .def("text_of", &BoundPuzzle::text_of)
      .def("reads_as_case", &BoundPuzzle::reads_as_case)
      .def("explore", &BoundPuzzle::explore)
      .def("solve", &BoundPuzzle::solve)
      .def("find_distances", &BoundPuzzle::find_distances)
      .def("generate", &BoundPuzzle::generate);
  module.def("load", load_bound);
  module.def("permutations", bind_permutations);
  module.def("census_svg", [](const std::string& puzzle, const std::vector<std::uint64_t>& layers,
                              bool complete) {
    return cli::census_svg({.puzzle = puzzle, .layers = layers, .complete = complete});
  });
}

}  // namespace
}  // namespace strata::python

PYBIND11_MODULE(_strata, module) { strata::python::declare(module); }
