#include "engine/methods/ranked/ranked_search.hpp"

#include <algorithm>
#include <array>

#include "engine/core/shared_buffer.hpp"

namespace strata::detail {
namespace {

/// A layer is a list while it holds less than one state in this many.
constexpr double kListSparsity = 1024;
constexpr std::size_t kWordsPerTask = 256;
/// Collecting an item is far cheaper than expanding it, so a task takes so many times more.
constexpr std::size_t kCollectingGrain = 16;

}  // namespace

void Ranking::expand(const Graph& graph, std::span<const std::uint64_t> ranks, Direction direction,
                     std::vector<std::uint64_t>& out, std::span<std::uint32_t> ends) const {
  std::vector<Word> state(graph.width());
  Neighbours neighbours(graph.width());
  out.clear();
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    state_at(ranks[i], state.data());
    neighbours.clear();
    // A pull also starts from ranks that stand for no state, or that the seeds cannot reach.
    if (index_of(state.data()) == ranks[i]) graph.neighbours(state.data(), direction, neighbours);
    for (std::size_t next = 0; next < neighbours.size(); ++next) {
      const std::uint64_t rank = index_of(neighbours.state(next));
      if (rank != kNoIndex) out.push_back(rank);
    }
    ends[i] = static_cast<std::uint32_t>(out.size());
  }
}

/// One task's ranks, expanded many at a time so that their cache misses overlap.
class RankedSearch::Batch {
 public:
  explicit Batch(RankedSearch& search) : search_(search) {}
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;
  ~Batch() {
    search_.found_ += found_;
    search_.edges_ += edges_;
  }

  /// Visits the neighbours of the ranks, and returns those that are new.
  std::span<const std::uint64_t> push(std::span<const std::uint64_t> ranks) {
    expand(ranks, search_.space_.outward());
    // Most neighbours are old. Dropping them first takes no branch and no write.
    std::size_t unseen = 0;
    for (const std::uint64_t rank : neighbours_) {
      neighbours_[unseen] = rank;
      unseen += search_.visited_.test(rank) ? 0 : 1;
    }
    std::size_t won = 0;
    for (const std::uint64_t rank : std::span(neighbours_).first(unseen)) {
      neighbours_[won] = rank;
      won += search_.visited_.set_atomic(rank) ? 1 : 0;
    }
    found_ += won;
    return std::span(neighbours_).first(won);
  }

  /// Visits those of the ranks that are one step beyond an old state.
  void pull(std::span<const std::uint64_t> ranks) {
    expand(ranks, opposite(search_.space_.outward()));
    std::size_t next = 0;
    for (std::size_t i = 0; i < ranks.size(); ++i) {
      bool reached = false;
      for (; next < ends_[i]; ++next) reached |= search_.before_.test(neighbours_[next]);
      if (!reached) continue;
      search_.visited_.set(ranks[i]);
      ++found_;
    }
  }

  /// Calls `use(ranks)` on the set bits of `bits(word)` for the words in a range.
  template <class Bits, class Use>
  static void in_batches(std::size_t begin, std::size_t end, Bits bits, Use use) {
    std::array<std::uint64_t, kRanksAtOnce + 64> ranks;
    std::size_t count = 0;
    for (std::size_t word = begin; word < end; ++word) {
      for_each_bit(bits(word), word, [&](std::uint64_t rank) { ranks[count++] = rank; });
      if (count >= kRanksAtOnce || word + 1 == end)
        use(std::span(ranks).first(std::exchange(count, 0)));
    }
  }

  static constexpr std::size_t kRanksAtOnce = 256;

 private:
  void expand(std::span<const std::uint64_t> ranks, Direction direction) {
    search_.ranking_.expand(search_.space_.graph(), ranks, direction, neighbours_, ends_);
    edges_ += neighbours_.size();
  }

  RankedSearch& search_;
  std::vector<std::uint64_t> neighbours_;
  std::array<std::uint32_t, kRanksAtOnce + 64> ends_{};
  std::uint64_t found_ = 0;
  std::uint64_t edges_ = 0;
};

RankedSearch::RankedSearch(const Space& space, const Ranking& ranking, Context context)
    : DenseSearch(space, ranking),
      space_(space),
      ranking_(ranking),
      context_(std::move(context)),
      visited_(context_.memory, ranking.size()),
      before_(context_.memory, ranking.size()),
      frontier_(context_.memory, visited_.words().size()),
      longest_list_(static_cast<std::size_t>(static_cast<double>(ranking.size()) / kListSparsity)),
      lists_lease_(context_.memory, 2 * longest_list_ * sizeof(std::uint64_t)),
      lists_{RankList(std::max(longest_list_, seeds().size())), RankList(longest_list_)} {
  frontier_list_->append(seeds());
  for (const std::uint64_t seed : seeds()) {
    visited_.set(seed);
    before_.set(seed);
  }
}

double RankedSearch::bytes_for(double size) {
  return 3 * (size / 8 + sizeof(Word)) + 2 * size / kListSparsity * sizeof(std::uint64_t);
}

void RankedSearch::expect_to_fill() {
  place_pages(context_, std::as_writable_bytes(visited_.words()));
  place_pages(context_, std::as_writable_bytes(before_.words()));
}

LayerReport RankedSearch::advance() {
  found_ = 0;
  edges_ = 0;
  if (!frontier_list_->ranks().empty()) {
    push_list();
  } else if (ranking_.size() - visited_size_ < frontier_size_) {
    pull_bits();
  } else {
    push_bits();
  }
  frontier_size_ = found_;
  visited_size_ += found_;
  std::uint64_t touched = edges_ * sizeof(Word);
  if (frontier_list_->ranks().empty() && found_ > 0) {
    collect_bits();
    touched += 5 * frontier_.span().size_bytes();
  }
  return {.states = found_, .bytes_touched = touched};
}

/// Leaves the new layer in the list if it fits there.
void RankedSearch::push_list() {
  const std::span<const std::uint64_t> frontier = frontier_list_->ranks();
  next_list_->clear();
  const auto push = [&](std::size_t begin, std::size_t end) {
    Batch batch(*this);
    RankList::Appender fresh(*next_list_);
    for (; begin < end; begin += Batch::kRanksAtOnce) {
      fresh.append(batch.push(frontier.subspan(begin, std::min(Batch::kRanksAtOnce, end - begin))));
    }
  };
  for_each_chunk(context_, {"push", frontier.size(), Batch::kRanksAtOnce, true}, push);

  const std::span<const std::uint64_t> next = next_list_->ranks();
  for_each_index(context_, {"collect", next.size(), kCollectingGrain * Batch::kRanksAtOnce},
                 [&](std::size_t i) { before_.set_atomic(next[i]); });
  std::swap(frontier_list_, next_list_);
}

void RankedSearch::push_bits() {
  for_each_chunk(context_, {"push", frontier_.size(), kWordsPerTask, true},
                 [&](std::size_t begin, std::size_t end) {
                   Batch batch(*this);
                   Batch::in_batches(
                       begin, end, [&](std::size_t word) { return frontier_[word]; },
                       [&](auto ranks) { batch.push(ranks); });
                 });
}

void RankedSearch::pull_bits() {
  const auto unvisited = [&](std::size_t word) {
    const std::uint64_t bits_left = ranking_.size() - word * 64;
    return ~before_.words()[word] & (bits_left < 64 ? (Word{1} << bits_left) - 1 : ~Word{0});
  };
  for_each_chunk(context_, {"pull", frontier_.size(), kWordsPerTask, true},
                 [&](std::size_t begin, std::size_t end) {
                   Batch batch(*this);
                   Batch::in_batches(begin, end, unvisited, [&](auto ranks) { batch.pull(ranks); });
                 });
}

/// Finds the new layer as a difference of bitsets, and lists it if it is sparse.
void RankedSearch::collect_bits() {
  const bool sparse = frontier_size_ <= longest_list_;
  frontier_list_->clear();
  const Word* visited = visited_.words().data();
  Word* before = before_.words().data();
  Word* frontier = frontier_.data();
  const auto collect = [&](std::size_t begin, std::size_t end) {
    for (std::size_t word = begin; word < end; ++word) {
      frontier[word] = visited[word] & ~before[word];
      before[word] = visited[word];
    }
    if (!sparse) return;
    RankList::Appender list(*frontier_list_);
    Batch::in_batches(
        begin, end, [&](std::size_t word) { return frontier[word]; },
        [&](auto ranks) { list.append(ranks); });
  };
  for_each_chunk(context_, {"collect", frontier_.size(), kCollectingGrain * kWordsPerTask},
                 collect);
}

void RankedSearch::visit_bits(const BitsVisitor& visit) {
  if (frontier_list_->ranks().empty()) {
    for_each_chunk(context_, {"visit", frontier_.size(), kWordsPerTask},
                   [&](std::size_t begin, std::size_t end) {
                     visit(begin, frontier_.span().subspan(begin, end - begin));
                   });
    return;
  }
  const std::span<std::uint64_t> list = frontier_list_->ranks();
  std::ranges::sort(list);
  for (auto rank = list.begin(); rank != list.end();) {
    const std::uint64_t word = *rank / 64;
    Word bits = 0;
    for (; rank != list.end() && *rank / 64 == word; ++rank) {
      bits |= Word{1} << *rank % 64;
    }
    visit(word, {&bits, 1});
  }
}

}  // namespace strata::detail
