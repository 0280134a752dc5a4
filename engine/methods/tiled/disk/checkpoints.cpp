#include "engine/methods/tiled/disk/checkpoints.hpp"

#include <algorithm>

namespace strata::detail {

bool CheckpointInterval::is_due(double seconds_passed, std::uint64_t unsaved_bytes) const {
  constexpr double kIntervalPerCost = 10;
  const double cost = fixed_seconds_ + seconds_per_byte_ * static_cast<double>(unsaved_bytes);
  return seconds_passed >= every_.value_or(kIntervalPerCost * cost);
}

void CheckpointInterval::observe(double seconds, std::uint64_t bytes) {
  // The time of fewer bytes is mostly that of syncing.
  constexpr std::uint64_t kEnoughToTime = 16 << 20;
  if (bytes < kEnoughToTime) {
    fixed_seconds_ = seconds;
  } else {
    fixed_seconds_ = std::min(fixed_seconds_, seconds / 2);
    seconds_per_byte_ = (seconds - fixed_seconds_) / static_cast<double>(bytes);
  }
}

template <class Move>
void Checkpoints::for_each_own_section(std::string_view name, Move move) {
  const Range own = store_.own_sections();
  for_each_index(context_, {name, own.size()},
                 [&](std::size_t i) { move(own[i], store_.grid().tiles_of(own[i])); });
}

Checkpoints::Checkpoints(Store& store, TiledSearch& search, std::optional<double> every_seconds,
                         Cluster& cluster, Context context)
    : store_(store),
      status_(search.status()),
      planes_(search.planes()),
      cluster_(cluster),
      context_(std::move(context)),
      interval_(every_seconds),
      unsaved_(store.grid().sections()) {
  if (!store.resumes()) {
    note_growth();  // the seeds
    return;
  }
  store.restore(status_);
  if (planes_ == nullptr) return;
  for_each_own_section("read", [&](std::size_t section, Range tiles) {
    if (!store.is_empty(section)) store.read(section, planes_->make_contiguous(tiles));
  });
}

void Checkpoints::note_growth() {
  for (std::size_t section = 0; section < unsaved_.size(); ++section) {
    if (!unsaved_[section]) unsaved_[section] = status_.any_grew(store_.grid().tiles_of(section));
  }
}

bool Checkpoints::note_layer() {
  note_growth();
  is_behind_ = true;
  return cluster_.broadcast(interval_.is_due(since_saved_.seconds(), unsaved_bytes()));
}

std::uint64_t Checkpoints::unsaved_bytes() const {
  return std::count(unsaved_.begin(), unsaved_.end(), true) * store_.grid().section_words() *
         sizeof(Word);
}

void Checkpoints::save(const Progress& progress, const std::function<void()>& prepare) {
  const Stopwatch watch;
  prepare();
  if (planes_ != nullptr) {
    for_each_own_section("write", [&](std::size_t section, Range tiles) {
      if (unsaved_[section]) store_.write(section, planes_->make_contiguous(tiles));
    });
    store_.flip();
  }
  const TaskSpan span(context_.observer, "checkpoint");
  store_.commit(progress, status_);
  interval_.observe(watch.seconds(), unsaved_bytes());
  unsaved_.assign(unsaved_.size(), false);
  is_behind_ = false;
  since_saved_ = {};
}

}  // namespace strata::detail
