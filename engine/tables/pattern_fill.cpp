#include "engine/tables/pattern_fill.hpp"

#include <algorithm>
#include <atomic>

#include "engine/core/relay.hpp"
#include "engine/core/shared_buffer.hpp"

namespace strata::detail {
namespace {

/// Turns the news of a search into news of the table that it fills.
class TableWatch final : public Relay {
 public:
  TableWatch(Observer* next, const PatternFacts& facts, std::uint64_t bytes, bool has_cache)
      : Relay(next),
        report_{.id = ++last_id_,
                .pieces = facts.pieces,
                .entries = facts.entries,
                .bytes = bytes,
                .cached = has_cache},
        states_(facts.states) {
    tell(0);
  }

  void begin_building() {
    report_.cached = false;
    tell(0);
  }
  void finish() {
    report_.is_done = true;
    tell(1);
  }

  void on_layer(const LayerReport& layer) override {
    LayerReport named = layer;
    named.table = report_.id;
    Relay::on_layer(named);
    const auto states = static_cast<double>(layer.states);
    reached_ += states;
    // Layers grow at a steady rate until the table begins to fill.
    const double grown = last_layer_ > 0 ? states * states / last_layer_ : states;
    const double left = std::max(0.0, states_ - reached_);
    next_layer_ = left > 0 ? left * grown / (left + grown) : 0;
    last_layer_ = states;
    if (states_ > 0) tell(reached_ / states_);
  }
  void on_progress(double fraction) override {
    tell(states_ > 0 ? (reached_ + fraction * next_layer_) / states_ : fraction);
  }

 private:
  void tell(double fraction) {
    TableReport news = report_;
    news.seconds = watch_.seconds();
    // A layer may turn out smaller than was predicted, and progress must not go back.
    double most = most_told_;
    while (most < fraction && !most_told_.compare_exchange_weak(most, fraction)) {
    }
    news.fraction = std::min(1.0, std::max(most, fraction));
    on_table(news);
  }

  static inline std::atomic<std::uint64_t> last_id_ = 0;
  TableReport report_;
  Stopwatch watch_;
  double states_;
  std::atomic<double> most_told_ = 0;
  double reached_ = 0;
  double last_layer_ = 0;
  double next_layer_ = 0;
};

}  // namespace

void fill_pattern(Buffer<Word>& table, const PatternFacts& facts, const TableCache& cache,
                  const Context& context, const std::function<void(const Context&)>& build) {
  TableWatch watch(context.observer, facts, table.span().size_bytes(), cache.is_used());
  const Context watched{context.memory, context.observer != nullptr ? &watch : nullptr,
                        context.stop, nullptr, "build table"};
  const TaskSpan loading(cache.is_used() ? context.observer : nullptr, "cache");
  if (cache.map(facts.key, table, context)) return watch.finish();
  // Reading the file gives the table its pages, while the disk fetches the next blocks.
  interleave_pages(std::as_writable_bytes(table.span()));
  cache.fill(facts.key, table.span(), context, [&] {
    place_pages(context, table);
    const TaskSpan building(context.observer, watched.task);
    watch.begin_building();
    build(watched);
  });
  watch.finish();
}

}  // namespace strata::detail
