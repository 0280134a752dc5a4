#include "tools/cli/observers/monitor.hpp"

namespace strata::cli {

Monitor::Monitor(const Wants& wants) {
  if (wants.progress) bar_.emplace();
  if (wants.stats || wants.trace) tasks_.emplace(wants.trace);
}

void Monitor::on_layer(const LayerReport& layer) {
  if (bar_) bar_->on_layer(layer);
  if (!tasks_) return;
  tasks_->add_layer(layer);
  const std::lock_guard lock(layers_mutex_);
  layers_.push_back(layer);
}

void Monitor::on_progress(double fraction) {
  if (bar_) bar_->on_progress(fraction);
}

void Monitor::on_task(std::string_view name, Time begin, Time end) {
  if (tasks_) tasks_->add_task(name, begin, end);
}

}  // namespace strata::cli
