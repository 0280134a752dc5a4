#include "tools/batch/generate.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <tbb/parallel_pipeline.h>

#include "puzzles/model/input_error.hpp"
#include "puzzles/model/state_text.hpp"

namespace strata::batch {

using namespace puzzles;

namespace {

/// A judge's labels are single characters.
void append_judged_state(const Model& model, const Judge& judge, const State& state,
                         std::string& text) {
  for (std::size_t slot = 0; slot < state.size(); ++slot) {
    const LabelId label = state[slot].label;
    text += label == model.hole ? judge.hole : model.labels[label].name.front();
    const bool ends_row = judge.shape == CaseShape::board && (slot + 1) % model.grid->columns == 0;
    if (ends_row || slot + 1 == state.size()) {
      text += '\n';
    } else if (!judge.between_labels.empty()) {
      text += judge.between_labels;
    }
  }
}

class CaseWriter {
 public:
  CaseWriter(const Model& model, const GenerateRequest& request, const BatchSinks& sinks,
             const Context& context)
      : model_(model), request_(request), sinks_(sinks), context_(context) {}

  /// Put off until there is no error to report.
  void write_count() {
    if (std::exchange(has_begun_, true) || request_.judge == nullptr) return;
    if (request_.judge->is_counted) sinks_.text(fmt::format("{}\n", request_.draw.cases));
  }

  void write_cases(std::uint64_t count, const StateMaker& make) {
    write_count();
    const std::uint64_t stride = divide_up(std::size_t{1} << 17, model_.slots());
    std::uint64_t next = 0;
    const auto cut = [&](tbb::flow_control& control) {
      context_.throw_if_stopped();
      if (next == count) control.stop();
      return std::exchange(next, next + std::min(stride, count - next));
    };
    const auto format = [&](std::uint64_t first) {
      const TaskSpan span(context_.observer, "format");
      const std::uint64_t cases = std::min(stride, count - first);
      std::string text;
      State state;
      State end = model_.goal;  // for a judge that takes pairs, unless both are drawn
      const bool pairs = request_.draw.pairs;
      for (std::uint64_t index = first; index < first + cases; ++index) {
        make(pairs ? 2 * index : index, state);
        if (pairs) make(2 * index + 1, end);
        append_case(state, end, text);
      }
      return Written{cases, std::move(text)};
    };
    tbb::parallel_pipeline(
        chunks_in_flight(),
        tbb::make_filter<void, std::uint64_t>(tbb::filter_mode::serial_in_order, cut) &
            tbb::make_filter<std::uint64_t, Written>(tbb::filter_mode::parallel, format) &
            tbb::make_filter<Written, void>(tbb::filter_mode::serial_in_order,
                                            [&](const Written& chunk) { write(chunk); }));
  }

 private:
  void append_case(const State& state, const State& end, std::string& text) const {
    const Judge* judge = request_.judge;
    const bool pairs = request_.draw.pairs;
    if (judge == nullptr) {
      text += format_state(model_, state);
      if (pairs) (text += " -> ") += format_state(model_, end);
      text += '\n';
    } else if (judge->shape != CaseShape::pair) {
      append_judged_state(model_, *judge, state, text);
    } else {
      const bool swapped = !pairs && model_.cases_are_targets;
      append_judged_state(model_, *judge, swapped ? end : state, text);
      append_judged_state(model_, *judge, swapped ? state : end, text);
    }
  }

  struct Written {
    std::uint64_t cases = 0;
    std::string text;
  };

  void write(const Written& chunk) {
    const TaskSpan span(context_.observer, "write");
    sinks_.text(chunk.text);
    written_ += chunk.cases;
    if (!sinks_.progress) return;
    sinks_.progress(written_,
                    static_cast<double>(written_) / static_cast<double>(request_.draw.cases));
  }

  const Model& model_;
  const GenerateRequest& request_;
  const BatchSinks& sinks_;
  const Context& context_;
  bool has_begun_ = false;
  std::uint64_t written_ = 0;
};

}  // namespace

void generate_cases(const puzzles::Puzzle& puzzle, const GenerateRequest& request,
                    const BatchSinks& sinks, const Context& context) {
  if (request.draw.pairs && request.judge != nullptr && request.judge->shape != CaseShape::pair) {
    throw InputError(fmt::format("--pairs: the judge {} takes single states", request.judge->name));
  }
  CaseWriter writer(puzzle.model, request, sinks, context);
  puzzle.rules->draw_cases(
      puzzle.model, request.draw, request.options.method, context,
      [&](std::uint64_t cases, const StateMaker& make) { writer.write_cases(cases, make); });
  writer.write_count();
}

}  // namespace strata::batch
