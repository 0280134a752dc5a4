// The command's one observer, which passes news on to whatever the flags asked for.
#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "strata/options.hpp"
#include "tools/cli/observers/progress_bar.hpp"
#include "tools/cli/observers/task_log.hpp"

namespace strata::cli {

class Monitor final : public Observer {
 public:
  struct Wants {
    bool progress = false;
    bool stats = false;
    bool trace = false;
  };

  explicit Monitor(const Wants& wants);

  /// Null if nothing is wanted, so that the search need not even read the clock.
  Observer* observer() { return bar_ || tasks_ ? this : nullptr; }
  ProgressBar* progress_bar() { return bar_ ? &*bar_ : nullptr; }

  /// Only if statistics or a trace were wanted.
  const std::vector<LayerReport>& layers() const { return layers_; }
  const TaskLog& tasks() const { return *tasks_; }

  void on_layer(const LayerReport& layer) override;
  void on_progress(double fraction) override;
  void on_task(std::string_view name, Time begin, Time end) override;

 private:
  std::optional<ProgressBar> bar_;
  std::optional<TaskLog> tasks_;
  std::mutex layers_mutex_;
  std::vector<LayerReport> layers_;
};

}  // namespace strata::cli
