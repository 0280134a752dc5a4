// strata._strata, which only the rest of the package calls.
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
#include "tools/python/buffers.hpp"
#include "tools/python/call.hpp"
#include "tools/python/kept_search.hpp"
#include "tools/python/keywords.hpp"
#include "tools/render/census.hpp"

namespace py = pybind11;

namespace strata::python {
namespace {

auto tuple_of(Answer answer) {
  if (answer.status == Status::invalid) throw std::invalid_argument(answer.error);
  if (answer.status == Status::out_of_memory) {
    throw OutOfMemory("not enough memory for a case, whose distance is at least " +
                      std::to_string(answer.at_least) +
                      ". Try more memory, max_depth or time_limit");
  }
  return std::tuple(
      name_of(answer.status), std::move(answer.moves), answer.at_least, answer.at_most,
      std::tuple(answer.measures.bound, answer.measures.nodes, answer.measures.seconds),
      std::move(answer.count), std::move(answer.paths));
}

auto tuples_of(std::vector<Answer> answers) {
  std::vector<decltype(tuple_of({}))> tuples;
  tuples.reserve(answers.size());
  for (Answer& answer : answers) tuples.push_back(tuple_of(std::move(answer)));
  return tuples;
}

/// What `work(options)` gives, for work that keeps no search.
template <class Work>
auto result_of(const Keywords& keywords, const Work& work) {
  decltype(work(Options{})) result;
  run_call(py::none(), [&](Call& call) { result = work(search_options(keywords, call.stop)); });
  return result;
}

struct LayerReporter : Observer {
  explicit LayerReporter(Call& its_call) : call(its_call) {}
  void on_layer(const LayerReport& layer) override { call.report(layer.states); }

  Call& call;
};

class BoundPuzzle {
  /// What `work(solver, on_rows)` gives, on the kept search.
  template <class Work>
  auto searched(const Keywords& keywords, const Progress& progress, const Work& work) {
    decltype(work(std::declval<Solver&>(), OnRows())) result{};
    run_call(progress, [&](Call& call) {
      search_.take_turn(puzzle_, keywords, call, [&](Solver& solver) {
        result = work(solver, [&](std::size_t rows) { call.report(rows); });
      });
    });
    return result;
  }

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

  py::list tables() {
    py::list rows;
    for (const TableReport& table : search_.tables())
      rows.append(
          py::make_tuple(table.pieces, table.entries, table.bytes, table.seconds, table.cached));
    return rows;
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
    return tuple_of(searched(keywords, py::none(),
                             [&](Solver& solver, const OnRows&) { return solver.solve(text); }));
  }

  auto solve_texts(const std::vector<std::string>& texts, const Keywords& keywords) {
    // A fault is raised before any time is spent on a search.
    result_of(keywords, [&](const Options& options) {
      return valid_cases(puzzle_.definition(), texts, options);
    });
    return tuples_of(searched(keywords, py::none(),
                              [&](Solver& solver, const OnRows&) { return solver.solve(texts); }));
  }

  auto solve_rows(const py::buffer& states, const Keywords& keywords) {
    const py::buffer_info in = states.request();
    return tuples_of(searched(keywords, py::none(), [&](Solver& solver, const OnRows&) {
      return solver.solve_rows(rows_in(in));
    }));
  }

  auto distances(const py::buffer& states, const Keywords& keywords, const Progress& progress) {
    const py::buffer_info in = states.request();
    return searched(keywords, progress, [&](Solver& solver, const OnRows& on_rows) {
      const CodeRows rows = rows_in(in);
      Array<std::int32_t> found(rows.rows, 1);
      solver.distances(rows, found.values(), on_rows);
      return found;
    });
  }

  auto paths(const py::buffer& states, const Keywords& keywords, const Progress& progress) {
    const py::buffer_info in = states.request();
    return searched(keywords, progress, [&](Solver& solver, const OnRows& on_rows) {
      return solver.paths(rows_in(in), on_rows);
    });
  }

  auto optimal_moves(const py::buffer& states, const Keywords& keywords, const Progress& progress) {
    const py::buffer_info in = states.request();
    return searched(keywords, progress, [&](Solver& solver, const OnRows& on_rows) {
      return solver.optimal_moves(rows_in(in), on_rows);
    });
  }

  auto lower_bounds(const py::buffer& states, Keywords keywords, const Progress& progress) {
    const py::buffer_info in = states.request();
    const std::uint64_t bytes = table_bytes(keywords);
    keywords.erase("tables");  // it is no reason to drop the kept search
    return searched(keywords, progress, [&](Solver& solver, const OnRows& on_rows) {
      return solver.lower_bounds(rows_in(in), bytes, on_rows);
    });
  }

  auto encode(const std::vector<std::string>& texts, const Keywords& keywords) const {
    return result_of(
        keywords, [&](const Options& options) { return strata::encode(puzzle_, texts, options); });
  }

  auto decode(const py::buffer& states, const Keywords& keywords) const {
    const py::buffer_info in = states.request();
    return result_of(keywords, [&](const Options& options) {
      return strata::decode(puzzle_, rows_in(in), options);
    });
  }

  auto apply(const py::buffer& states, const py::buffer& moves, const Keywords& keywords) const {
    const py::buffer_info in = states.request();
    const py::buffer_info numbers = moves.request();
    return result_of(keywords, [&](const Options& options) {
      return apply_moves(puzzle_, rows_in(in), values_in<const std::int64_t>(numbers), options);
    });
  }

  auto neighbours(const py::buffer& states, const Keywords& keywords) const {
    const py::buffer_info in = states.request();
    return result_of(keywords, [&](const Options& options) {
      return strata::neighbours(puzzle_, rows_in(in), options);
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
                 values_in<std::int32_t>(out), [&](std::size_t rows) { call.report(rows); });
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
  declare_arrays(module);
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
      .def("tables", &BoundPuzzle::tables)
      .def("explore", &BoundPuzzle::explore)
      .def("solve", &BoundPuzzle::solve)
      .def("solve_texts", &BoundPuzzle::solve_texts)
      .def("solve_rows", &BoundPuzzle::solve_rows)
      .def("distances", &BoundPuzzle::distances)
      .def("paths", &BoundPuzzle::paths)
      .def("optimal_moves", &BoundPuzzle::optimal_moves)
      .def("lower_bounds", &BoundPuzzle::lower_bounds)
      .def("encode", &BoundPuzzle::encode)
      .def("decode", &BoundPuzzle::decode)
      .def("apply", &BoundPuzzle::apply)
      .def("neighbours", &BoundPuzzle::neighbours)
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
