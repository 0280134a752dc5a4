#include "tools/render/scaling.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/render/plain_text.hpp"
#include "tools/render/units.hpp"

namespace strata::cli {
namespace {

/// A run too quick for the clock counts as this long, which keeps every ratio finite.
constexpr double kShortestRunSeconds = 1e-9;

std::optional<double> achieved_bandwidth(const std::vector<LayerTiming>& layers) {
  double bytes = 0;
  double seconds = 0;
  for (const LayerTiming& layer : layers) {
    bytes += static_cast<double>(layer.bytes_touched);
    seconds += layer.seconds;
  }
  if (bytes > 0 && seconds > 0) return bytes / seconds;
  return std::nullopt;
}

Scaling summarise_runs(const SweepPoint& point, unsigned cores) {
  std::vector<double> runs = point.seconds;
  for (double& seconds : runs) seconds = std::max(kShortestRunSeconds, seconds);
  std::ranges::sort(runs);
  return {.point = point,
          .median_seconds = (runs[(runs.size() - 1) / 2] + runs[runs.size() / 2]) / 2,
          .fastest_seconds = runs.front(),
          .slowest_seconds = runs.back(),
          .lower_quartile = runs[runs.size() / 4],
          .upper_quartile = runs[runs.size() - 1 - runs.size() / 4],
          .bytes_per_second = achieved_bandwidth(point.layers),
          .oversubscribed = point.threads > cores};
}

std::optional<Change> change_from(const Baseline& baseline, const Scaling& now) {
  const auto point = std::ranges::find(baseline.points, now.point.threads, &SweepPoint::threads);
  if (point == baseline.points.end()) return std::nullopt;
  const Scaling before = summarise_runs(*point, 0);
  const double fraction = now.median_seconds / before.median_seconds - 1;
  return Change{before.median_seconds, fraction,
                now.lower_quartile > before.upper_quartile ||
                    now.upper_quartile<before.lower_quartile, fraction> baseline.tolerance};
}

/// `0-3,8`
std::string as_ranges(const std::set<int>& numbers) {
  std::vector<std::string> ranges;
  for (const int first : numbers) {
    if (numbers.contains(first - 1)) continue;
    int last = first;
    while (numbers.contains(last + 1)) ++last;
    ranges.push_back(last == first ? std::to_string(first) : fmt::format("{}-{}", first, last));
  }
  return fmt::format("{}", fmt::join(ranges, ","));
}

}  // namespace

std::vector<Scaling> scaling_of(const ProfileView& view) {
  std::vector<Scaling> sweep;
  for (const SweepPoint& point : view.points) {
    if (point.threads == 0 || point.seconds.empty()) continue;
    sweep.push_back(summarise_runs(point, view.machine.cores));
  }
  std::ranges::sort(sweep, {}, [](const Scaling& row) { return row.point.threads; });
  for (Scaling& row : sweep) {
    if (view.baseline) row.change = change_from(*view.baseline, row);
    const Scaling& base = sweep.front();
    row.ideal_speed_up = static_cast<double>(row.point.threads) / base.point.threads;
    row.speed_up = base.median_seconds / row.median_seconds;
    if (row.point.threads == base.point.threads) continue;
    row.serial_fraction = (row.ideal_speed_up / row.speed_up - 1) / (row.ideal_speed_up - 1);
  }
  return sweep;
}

std::span<const Cpu> cpus_used(const ProfileView& view, unsigned threads) {
  const std::span<const Cpu> all = view.cpus;
  return view.is_pinned && threads < all.size() ? all.first(threads) : all;
}

std::string describe_cpus(std::span<const Cpu> cpus) {
  std::map<int, std::set<int>> cores_by_socket;
  std::set<int> siblings;
  for (const Cpu& cpu : cpus) {
    cores_by_socket[cpu.socket].insert(cpu.core);
    if (cpu.sibling > 0) siblings.insert(static_cast<int>(cpu.id));
  }
  std::string text;
  for (const auto& [socket, cores] : cores_by_socket) {
    text +=
        fmt::format("socket {} core{} {}, ", socket, cores.size() > 1 ? "s" : "", as_ranges(cores));
  }
  return text + (siblings.empty() ? "with no SMT siblings"
                                  : "with SMT siblings on CPUs " + as_ranges(siblings));
}

const Scaling& widest_of(std::span<const Scaling> sweep) {
  while (sweep.size() > 1 && sweep.back().oversubscribed) sweep = sweep.first(sweep.size() - 1);
  return sweep.back();
}

std::string bottleneck_of(std::span<const Scaling> sweep) {
  constexpr double kBusyEnough = 0.75;
  constexpr double kNotableGrowth = 1.25;
  if (sweep.empty() || widest_of(sweep).point.stages.empty()) return {};
  const Scaling& row = widest_of(sweep);
  const auto& [stage, total] = *std::ranges::max_element(
      row.point.stages, {}, [](const auto& each) { return each.second.seconds; });
  const std::string longest = fmt::format("`{}`, with {} of the busy time", stage,
                                          as_percent(total.seconds / row.busy_seconds()));
  const std::string opening =
      fmt::format("On {} the bottleneck is", counted(row.point.threads, "thread"));

  if (row.busy_share() < kBusyEnough) {
    return fmt::format("{} {}: {} of the time is outside any stage.", opening,
                       row.point.threads == 1
                           ? "set-up"
                           : "serial work, such as set-up, or too little work to share",
                       as_percent(1 - row.busy_share()));
  }
  if (const double growth = row.busy_seconds() / sweep.front().busy_seconds();
      growth > kNotableGrowth) {
    return fmt::format(
        "{} contention for memory or cores: the same work takes {:.2f} times as long as on {}, and "
        "the longest stage is {}.",
        opening, growth, sweep.front().point.threads, longest);
  }
  return fmt::format("{} the stage {}.", opening, longest);
}

std::vector<std::string> profile_warnings(const ProfileView& view) {
  constexpr double kMostNoise = 0.1;
  std::vector<std::string> warnings;
  for (const Scaling& row : scaling_of(view)) {
    const double noise = (row.upper_quartile - row.lower_quartile) / row.median_seconds;
    if (noise <= kMostNoise) continue;
    warnings.push_back(
        fmt::format("the spread on {} is too large to trust: typical runs differ by {}",
                    counted(row.point.threads, "thread"), as_percent(noise)));
  }
  if (view.others_share > kMostNoise) {
    warnings.push_back(fmt::format("the machine is busy: other programs took {} of the CPUs' time",
                                   as_percent(view.others_share)));
  }
  if (view.baseline && !view.baseline->title.empty() && view.baseline->title != view.title) {
    warnings.push_back("the baseline measured something else: " + view.baseline->title);
  }
  return warnings;
}

}  // namespace strata::cli
