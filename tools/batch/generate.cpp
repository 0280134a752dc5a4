#include "tools/batch/generate.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <tbb/parallel_pipeline.h>

#include "engine/explore/explore.hpp"
#include "puzzles/encoding/model_space.hpp"
#include "puzzles/model/input_error.hpp"
#include "puzzles/model/state_text.hpp"
#include "puzzles/sampling/state_sampler.hpp"

namespace strata::batch {

using namespace puzzles;

namespace {

using detail::LayerSearch;
using LayerVisitor = std::function<void(LayerSearch& layer, std::uint32_t depth)>;

class VisitingRecorder final : public detail::LayerRecorder {
 public:
  explicit VisitingRecorder(LayerVisitor visit) : visit_(std::move(visit)) {}

  bool begin(const detail::Plan& /*plan*/, std::shared_ptr<const detail::Indexing> /*indexing*/,
             std::uint32_t /*layers_done*/) override {
    return false;
  }
  void record(LayerSearch& search, std::uint32_t depth) override { visit_(search, depth); }
  void finish(const Census& /*census*/) override {}

 private:
  LayerVisitor visit_;
};

/// A judge's labels are single characters.
void append_judged_state(const Model& model, const Judge& judge, const State& state,
                         std::string& text) {
  for (std::size_t slot = 0; slot < state.size(); ++slot) {
    const LabelId label = state[slot].label;
    text += label == model.hole ? judge.hole_aliases.front() : model.labels[label].name.front();
    const bool ends_row = judge.shape == CaseShape::board && (slot + 1) % model.grid->columns == 0;
    if (ends_row || slot + 1 == state.size()) {
      text += '\n';
    } else if (!judge.between_labels.empty()) {
      text += judge.between_labels;
    }
  }
}

class Generator {
 public:
  Generator(const Model& model, const GenerateRequest& request, const BatchSinks& sinks,
            const detail::Context& context)
      : model_(model),
        request_(request),
        sinks_(sinks),
        context_(context),
        space_(model, &context.memory) {}

  void run() {
    if (request_.depth) {
      draw_from_layer();
    } else if (request_.cases > 0 && !draw_from_group()) {
      draw_from_search();
    }
    write_count();
  }

 private:
  using StateMaker = std::function<void(std::uint64_t index, State& state)>;

  bool draw_from_group() {
    const Reachability* proof = space_.reachability(Effort::thorough);
    Random trial(request_.seed, 0);
    if (proof == nullptr || !proof->sample(trial)) return false;
    write_cases(request_.cases, [&](std::uint64_t index, State& state) {
      Random random(request_.seed, index);
      state = *proof->sample(random);
    });
    return true;
  }

  void draw_from_search() {
    StateSampler sampler(space_.codec().width(), request_.cases, request_.seed, context_);
    draw(sampler, [&](const detail::StatesVisitor& visit) {
      search([&](LayerSearch& layer, std::uint32_t /*depth*/) { layer.visit_states(visit); });
    });
  }

  void draw_from_layer() {
    StateSampler sampler(space_.codec().width(), request_.cases, request_.seed, context_);
    const Census census = search([&](LayerSearch& layer, std::uint32_t depth) {
      if (depth != request_.depth) return;
      draw(sampler, [&](const detail::StatesVisitor& visit) { layer.visit_states(visit); });
    });
    if (census.layers.size() > *request_.depth) return;
    throw InputError(fmt::format("no state lies at depth {}: the deepest layer is {}",
                                 *request_.depth, census.layers.size() - 1));
  }

  Census search(const LayerVisitor& visit) const {
    VisitingRecorder recorder(visit);
    return detail::explore(space_,
                           {.method = request_.options.method,
                            .max_depth = request_.depth,
                            .recorder = &recorder},
                           context_)
        .census;
  }

  void draw(StateSampler& sampler, const StateSet& set) {
    const KeyCodec& codec = space_.codec();
    sampler.draw(set, [&](std::span<const Word> keys) {
      write_cases(keys.size() / codec.width(), [&](std::uint64_t index, State& state) {
        codec.unpack(&keys[index * codec.width()], state);
      });
    });
  }

  /// Put off until there is no error to report.
  void write_count() {
    if (std::exchange(has_begun_, true) || request_.judge == nullptr) return;
    if (request_.judge->is_counted) sinks_.text(fmt::format("{}\n", request_.cases));
  }

  void write_cases(std::uint64_t count, const StateMaker& make) {
    write_count();
    const std::uint64_t stride = detail::divide_up(std::size_t{1} << 17, model_.slots());
    std::uint64_t next = 0;
    const auto cut = [&](tbb::flow_control& control) {
      context_.throw_if_stopped();
      if (next == count) control.stop();
      return std::exchange(next, next + std::min(stride, count - next));
    };
    const auto format = [&](std::uint64_t first) {
      const detail::TaskSpan span(context_.observer, "format");
      const std::uint64_t cases = std::min(stride, count - first);
      std::string text;
      State state;
      for (std::uint64_t index = first; index < first + cases; ++index) {
        make(index, state);
        append_case(state, text);
      }
      return Written{cases, std::move(text)};
    };
    tbb::parallel_pipeline(
        blocks_in_flight(),
        tbb::make_filter<void, std::uint64_t>(tbb::filter_mode::serial_in_order, cut) &
            tbb::make_filter<std::uint64_t, Written>(tbb::filter_mode::parallel, format) &
            tbb::make_filter<Written, void>(tbb::filter_mode::serial_in_order,
                                            [&](const Written& block) { write(block); }));
  }

  /// A judge that takes pairs gets the goal as the other state.
  void append_case(const State& state, std::string& text) const {
    const Judge* judge = request_.judge;
    if (judge == nullptr) {
      (text += format_state(model_, state)) += '\n';
    } else if (judge->shape != CaseShape::pair) {
      append_judged_state(model_, *judge, state, text);
    } else {
      append_judged_state(model_, *judge, model_.cases_are_targets ? model_.goal : state, text);
      append_judged_state(model_, *judge, model_.cases_are_targets ? state : model_.goal, text);
    }
  }

  struct Written {
    std::uint64_t cases = 0;
    std::string text;
  };

  void write(const Written& block) {
    const detail::TaskSpan span(context_.observer, "write");
    sinks_.text(block.text);
    written_ += block.cases;
    if (!sinks_.progress) return;
    sinks_.progress(written_, static_cast<double>(written_) / static_cast<double>(request_.cases));
  }

  const Model& model_;
  const GenerateRequest& request_;
  const BatchSinks& sinks_;
  const detail::Context& context_;
  ModelSpace space_;
  bool has_begun_ = false;
  std::uint64_t written_ = 0;
};

}  // namespace

void generate_cases(const Model& model, const GenerateRequest& request, const BatchSinks& sinks,
                    const detail::Context& context) {
  Generator(model, request, sinks, context).run();
}

}  // namespace strata::batch
