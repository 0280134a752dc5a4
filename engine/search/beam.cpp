#include "engine/search/beam.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "engine/search/lineage.hpp"

namespace strata::detail {
namespace {

constexpr std::size_t kParentsPerTask = 1024;
constexpr std::size_t kCacheLine = 64;

class Beam {
 public:
  Beam(const Guide& guide, std::span<const BeamStart> starts, const BeamLimits& limits,
       const Context& context)
      : guide_(guide),
        starts_(starts),
        limits_(limits),
        context_(context.unobserved()),
        node_bytes_(guide.node_bytes()),
        lease_(context.memory, 0),
        seen_(context.memory, std::bit_ceil(kSeenPerNode * limits.width + kLeastSeen)) {}

  BeamResult run() {
    std::uint32_t best_score = ~std::uint32_t{0};
    std::uint32_t last_depth = limits_.to_beat;
    std::uint32_t depth = starts_.front().depth;
    for (std::uint32_t best_depth = depth;
         depth < last_depth && depth - best_depth <= limits_.patience; ++depth) {
      add_starts(depth);
      score_children();
      choose();
      make_layer();
      if (chosen_.empty() && next_start_ == starts_.size()) break;
      const auto best = std::ranges::min_element(chosen_, {}, &Candidate::score);
      if (best == chosen_.end()) continue;
      if (best->score < best_score) {
        best_score = best->score;
        best_depth = depth;
        result_.nearest = path_to(static_cast<std::uint32_t>(best - chosen_.begin()));
      }
      if (best->score == 0) take_goals();
      if (result_.goals.size() >= limits_.goals || result_.nodes > limits_.most_nodes) break;
      if (!result_.goals.empty())
        last_depth = std::min(last_depth, depth + 1 + limits_.extra_layers);
    }
    if (!result_.goals.empty()) result_.nearest.reset();
    return std::move(result_);
  }

 private:
  /// The table of seen states forgets, and needs to hold only the last several layers.
  static constexpr std::size_t kSeenPerNode = 8;
  static constexpr std::size_t kLeastSeen = 1 << 14;

  /// In widths: how many more candidates it takes at most, to make up for those that it has seen.
  static constexpr std::size_t kMostRepeats = 8;
  /// As shares of the spread of a layer's scores.
  static constexpr double kMarginStep = 0.02;
  static constexpr double kMostMargin = 16;

  /// Scores come first, and the hash breaks their ties at random.
  static std::uint64_t rank_of(const Candidate& each) {
    return std::uint64_t{each.score} << 16 | (each.hash >> 48);
  }

  struct Chunk {
    std::vector<Candidate> candidates;
    std::uint64_t least = 0;
    std::uint64_t most = 0;

    void measure() {
      least = ~std::uint64_t{0};
      most = 0;
      for (const Candidate& each : candidates) {
        least = std::min(least, rank_of(each));
        most = std::max(most, rank_of(each));
      }
    }
  };

  /// The last chunk holds the starts that join at this depth.
  void add_starts(std::uint32_t depth) {
    chunks_.resize(divide_up(chosen_.size(), kParentsPerTask) + 1);
    chunks_.back().candidates.clear();
    for (; next_start_ < starts_.size() && starts_[next_start_].depth == depth; ++next_start_) {
      const BeamStart& start = starts_[next_start_];
      chunks_.back().candidates.push_back(
          {start.hash, start.score, Lineage::kNoParent, static_cast<MoveId>(next_start_)});
    }
    chunks_.back().measure();
  }

  std::size_t wanted() const {
    return limits_.width + std::min(repeats_, kMostRepeats * limits_.width);
  }

  std::size_t score_children_within(std::uint32_t cutoff) {
    for_each_index(context_, {"score", chunks_.size() - 1}, [&](std::size_t i) {
      const std::size_t end = std::min(chosen_.size(), (i + 1) * kParentsPerTask);
      chunks_[i].candidates.clear();
      guide_.score_children(layer_.data(), static_cast<std::uint32_t>(i * kParentsPerTask),
                            static_cast<std::uint32_t>(end), cutoff, chunks_[i].candidates);
      chunks_[i].measure();
    });
    result_.nodes += static_cast<double>(chosen_.size());
    context_.count_nodes(chosen_.size());
    std::size_t count = 0;
    for (const Chunk& chunk : chunks_) count += chunk.candidates.size();
    return count;
  }

  /// Most children are far worse than the last layer's worst node, and need not even be listed. It
  /// allows a margin above that, which shrinks while there are plenty.
  void score_children() {
    constexpr std::size_t kPlenty = 3;
    constexpr std::uint32_t kNoCutoff = ~std::uint32_t{0};
    if (2 * chosen_.size() >= limits_.width) {
      const auto [best, worst] = std::ranges::minmax(chosen_, {}, &Candidate::score);
      const double spread = worst.score - best.score + 1;
      const double cutoff =
          std::clamp<double>(std::ceil(worst.score + margin_ * spread), 0, kNoCutoff);
      const std::size_t count = score_children_within(static_cast<std::uint32_t>(cutoff));
      if (count > kPlenty * wanted()) margin_ -= kMarginStep;
      if (2 * count < kPlenty * wanted())
        margin_ = std::min(margin_ + 2 * kMarginStep + std::abs(margin_) / 2, kMostMargin);
      if (2 * count >= wanted()) return;
    }
    score_children_within(kNoCutoff);
  }

  /// The rank up to which there are about so many candidates, by a histogram, which beats a sort.
  std::uint64_t threshold_for(std::size_t wanted) {
    std::uint64_t least = ~std::uint64_t{0};
    std::uint64_t most = 0;
    std::size_t count = 0;
    for (const Chunk& chunk : chunks_) {
      least = std::min(least, chunk.least);
      most = std::max(most, chunk.most);
      count += chunk.candidates.size();
    }
    charge(count);
    if (count <= wanted) return most;
    // A few outliers can crowd all the rest into one bucket, which is then divided again.
    for (std::size_t below = 0;;) {
      constexpr int kBucketBits = 11;
      const int shift = std::max(0, static_cast<int>(std::bit_width(most - least)) - kBucketBits);
      std::array<std::uint32_t, (1 << kBucketBits) + 1> buckets{};
      for (const Chunk& chunk : chunks_) {
        for (const Candidate& each : chunk.candidates) {
          ++buckets[std::min<std::uint64_t>((rank_of(each) - least) >> shift, 1 << kBucketBits)];
        }
      }
      std::uint64_t bucket = 0;
      for (; below + buckets[bucket] < wanted; ++bucket) below += buckets[bucket];
      least += bucket << shift;
      most = least + (std::uint64_t{1} << shift) - 1;
      if (shift == 0 || buckets[bucket] <= wanted / 8 + 1) return most;
    }
  }

  /// Takes about `width` of the best candidates that are new. It asks for as many more as were old
  /// in the last layer.
  void choose() {
    constexpr std::size_t kLookAhead = 16;
    const std::uint64_t threshold = threshold_for(wanted());
    chosen_.clear();
    for (const Chunk& chunk : chunks_) {
      std::size_t size = chosen_.size();
      chosen_.resize(size + chunk.candidates.size());
      for (const Candidate& each : chunk.candidates) {
        chosen_[size] = each;
        size += rank_of(each) <= threshold ? 1 : 0;
      }
      chosen_.resize(size);
    }
    const std::size_t mask = seen_.size() - 1;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < chosen_.size(); ++i) {
      if (i + kLookAhead < chosen_.size())
        __builtin_prefetch(&seen_[chosen_[i + kLookAhead].hash & mask], 1);
      const Candidate each = chosen_[i];
      const auto tag = static_cast<std::uint32_t>(each.hash >> 32) | 1;
      chosen_[kept] = each;
      kept += std::exchange(seen_[each.hash & mask], tag) != tag ? 1 : 0;
    }
    repeats_ = chosen_.size() - kept;
    chosen_.resize(kept);
  }

  /// For the candidates, and for the layers and links of as many nodes as it may keep of them.
  void charge(std::size_t candidates) {
    constexpr std::size_t kLinkLayers = 2 * Lineage::kLayersBetweenPrunings;
    const std::size_t each =
        2 * node_bytes_ + sizeof(Candidate) + kLinkLayers * sizeof(Lineage::Link);
    const std::size_t bytes =
        2 * candidates * sizeof(Candidate) + std::min(candidates, 2 * limits_.width) * each;
    if (bytes > lease_.bytes()) lease_.resize(bytes);
  }

  void make_layer() {
    const auto is_child = [](const Candidate& each) { return each.parent != Lineage::kNoParent; };
    const auto children =
        static_cast<std::size_t>(std::ranges::partition_point(chosen_, is_child) - chosen_.begin());
    next_layer_.resize(std::max(next_layer_.size(), chosen_.size() * node_bytes_ + kCacheLine));
    for_each_chunk(
        context_, {"make", children, 4 * kParentsPerTask}, [&](std::size_t begin, std::size_t end) {
          guide_.make_children(layer_.data(), std::span(chosen_).subspan(begin, end - begin),
                               &next_layer_[begin * node_bytes_]);
        });
    for (std::size_t i = children; i < chosen_.size(); ++i) {
      std::memcpy(&next_layer_[i * node_bytes_], starts_[chosen_[i].move].node.data(), node_bytes_);
    }
    layer_.swap(next_layer_);
    std::vector<Lineage::Link>& links = lineage_.add_layer();
    links.resize(chosen_.size());
    for (std::size_t i = 0; i < links.size(); ++i) links[i] = {chosen_[i].parent, chosen_[i].move};
  }

  BeamPath path_to(std::uint32_t node) const {
    BeamPath path = lineage_.path_to(node);
    path.node.assign(&layer_[node * node_bytes_], &layer_[(node + 1) * node_bytes_]);
    return path;
  }

  void take_goals() {
    // The test can be slow, and a whole layer may score 0 and fail it.
    constexpr std::size_t kTestsPerGoal = 4;
    constexpr std::size_t kLeastTests = 256;
    std::size_t tests = kLeastTests + kTestsPerGoal * limits_.goals;
    for (std::uint32_t i = 0;
         i < chosen_.size() && result_.goals.size() < limits_.goals && tests > 0; ++i) {
      if (chosen_[i].score != 0) continue;
      --tests;
      ++result_.tests;
      if (guide_.is_goal(&layer_[i * node_bytes_])) result_.goals.push_back(path_to(i));
    }
  }

  const Guide& guide_;
  std::span<const BeamStart> starts_;
  const BeamLimits& limits_;
  Context context_;
  std::size_t node_bytes_;
  Lease lease_;
  Buffer<std::uint32_t> seen_;
  std::size_t next_start_ = 0;
  std::vector<Chunk> chunks_;
  /// The candidates that the present layer was made from.
  std::vector<Candidate> chosen_;
  std::size_t repeats_ = 0;
  double margin_ = 0.25;
  std::vector<std::byte> layer_;
  std::vector<std::byte> next_layer_;
  Lineage lineage_;
  BeamResult result_;
};

}  // namespace

BeamResult beam_search(const Guide& guide, std::span<const BeamStart> starts,
                       const BeamLimits& limits, const Context& context) {
  return Beam(guide, starts, limits, context).run();
}

BeamAttempt attempt_of(BeamResult beam, std::size_t width, double node_nanoseconds) {
  // A layer that is half full already sets a cutoff for the next.
  BeamAttempt attempt{.nanoseconds = beam.nodes * node_nanoseconds,
                      .had_room = 2 * beam.nodes < static_cast<double>(width)};
  if (!beam.goals.empty()) attempt.path = std::move(beam.goals[0].moves);
  return attempt;
}

std::optional<Path> search_ever_wider(
    const PathRequest& request, std::size_t first_width,
    const std::function<BeamAttempt(std::size_t, std::uint32_t)>& attempt) {
  // Each attempt then costs three times all those before it.
  constexpr double kWidening = 4;
  // With no path at all, it goes on to this many times the work that was asked for.
  constexpr double kOverrun = 2;
  // A beam that is not this much wider is unlikely to do better.
  constexpr double kLeastWidening = 1.5;
  constexpr double kLeastNanosecondsPerWidth = 100;
  std::optional<Path> best;
  std::uint32_t to_beat = request.to_beat;
  double spent = 0;
  // The widest beam that has fitted in memory.
  double widest = 0;
  bool has_lacked_memory = false;
  for (auto width = static_cast<double>(first_width);;) {
    BeamAttempt done;
    try {
      done = attempt(static_cast<std::size_t>(width), to_beat);
    } catch (const OutOfMemory&) {
      if (widest == 0) throw;
      has_lacked_memory = true;
      width /= kWidening;
      if (width < kLeastWidening * widest) break;
      continue;
    } catch (const TimedOut&) {
      if (!best) throw;
      break;
    }
    widest = width;
    spent += done.nanoseconds;
    if (done.path && done.path->size() < to_beat) {
      best = std::move(done.path);
      to_beat = static_cast<std::uint32_t>(best->size());
    }
    if (to_beat <= request.enough || done.had_room) break;
    const bool has_path = to_beat != kOutside;
    const double left = (has_path ? 1 : kOverrun) * request.nanoseconds - spent;
    // Even a beam that dies out at once has had to clear its tables.
    const double affordable = left / std::max(done.nanoseconds, kLeastNanosecondsPerWidth * width);
    if (affordable < kLeastWidening || has_lacked_memory) break;
    width *= has_path && !request.is_in_haste ? affordable : std::min(affordable, kWidening);
    spent += kLeastNanosecondsPerWidth * width;
  }
  return best;
}

}  // namespace strata::detail
