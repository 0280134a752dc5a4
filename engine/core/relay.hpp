#pragma once

#include <string_view>

#include "strata/options.hpp"

namespace strata::detail {

/// Passes all news on to another observer, unless that is null.
class Relay : public Observer {
 public:
  explicit Relay(Observer* next) : next_(next) {}

  void on_layer(const LayerReport& layer) override {
    if (next_ != nullptr) next_->on_layer(layer);
  }
  void on_progress(double fraction) override {
    if (next_ != nullptr) next_->on_progress(fraction);
  }
  void on_task(std::string_view name, Time begin, Time end) override {
    if (next_ != nullptr) next_->on_task(name, begin, end);
  }
  void on_deep_search(const DeepReport& report) override {
    if (next_ != nullptr) next_->on_deep_search(report);
  }
  void on_table(const TableReport& table) override {
    if (next_ != nullptr) next_->on_table(table);
  }
  void on_limit(const LimitReport& limit) override {
    if (next_ != nullptr) next_->on_limit(limit);
  }

 private:
  Observer* next_;
};

}  // namespace strata::detail
