#include "tools/mpi/case_dealer.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>

namespace strata::cli {
namespace {

using puzzles::Answers;
using puzzles::Cases;

struct Chunk {
  std::size_t first = 0;
  Cases cases;
  /// A guess at how many more its rank will get.
  double to_come = 0;
  puzzles::Stopwatch since_dealt;
};

}  // namespace

/// One list of cases. The caller solves rank 0's share, while one thread talks to the other ranks
/// and another passes on early answers.
class CaseDealer::Round {
 public:
  Round(CaseDealer& dealer, const Cases& cases, double to_come, Answers& answers,
        const puzzles::EarlyAnswers& early)
      : dealer_(dealer),
        shortest_scramble_(cases.shortest_scramble),
        to_come_(to_come),
        answers_(answers),
        early_(early) {
    cases.for_each(dealer.width_,
                   [&](std::uint32_t /*place*/, puzzles::CaseEnds one) { cases_.push_back(one); });
  }

  void run(puzzles::CaseSolver& own) {
    answers_ = {};
    std::jthread printer([this](const std::stop_token& stop) { show_early(stop); });
    std::thread courier([this] { deal_to_others(); });
    while (const std::optional<Chunk> chunk = take(0)) {
      attempt([&] {
        Answers found;
        own.solve(chunk->cases, chunk->to_come, found);
        accept(0, *chunk, std::move(found));
      });
    }
    courier.join();
    printer = {};
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  /// Even after a failure it waits for every reply, so that no message is left on its way.
  void deal_to_others() {
    MpiCluster& cluster = dealer_.cluster_;
    std::map<std::size_t, Chunk> out;
    const auto deal = [&](std::size_t rank) {
      std::optional<Chunk> chunk = take(rank);
      if (!chunk) return;
      const Cases& cases = chunk->cases;
      cluster.send(rank, Message().put(cases.keys, cases.pairs, cases.ends, cases.wildcards,
                                       cases.shortest_scramble, chunk->to_come));
      out.emplace(rank, std::move(*chunk));
    };
    for (std::size_t rank = 1; rank < cluster.size(); ++rank) deal(rank);
    while (!out.empty()) {
      const std::size_t rank = MpiCluster::wait_for_sender();
      Failure failure;
      Answers found;
      cluster.receive(rank).get(failure.code, failure.message, found);
      attempt([&] {
        if (failure.code != 0) throw RemoteFailure(failure);
        accept(rank, out.at(rank), std::move(found));
      });
      out.erase(rank);
      deal(rank);
    }
  }

  /// On a clock, since the case after some quick ones may keep every rank silent for hours.
  void show_early(const std::stop_token& stop) {
    constexpr std::chrono::milliseconds kInterval(200);
    attempt([&] {
      std::condition_variable_any never;
      std::unique_lock lock(mutex_);
      std::size_t shown = 0;
      while (!never.wait_for(lock, stop, kInterval, [&] { return stop.stop_requested(); })) {
        if (std::exchange(shown, answers_.verdicts.size()) < answers_.verdicts.size())
          early_(answers_);
      }
    });
  }

  /// Chunks shrink towards the end, so that the ranks finish together.
  std::optional<Chunk> take(std::size_t rank) {
    const std::lock_guard lock(mutex_);
    const std::size_t left = cases_.size() - dealt_;
    if (failure_ || left == 0) return std::nullopt;
    const std::size_t ranks = dealer_.cluster_.size();
    const std::size_t size =
        std::min(dealer_.chunk_sizes_[rank], puzzles::divide_up(left, 2 * ranks));
    Chunk chunk{
        .first = dealt_,
        .to_come = (static_cast<double>(left - size) + to_come_) / static_cast<double>(ranks)};
    while (dealt_ < chunk.first + size) chunk.cases.add(dealer_.width_, cases_[dealt_++]);
    chunk.cases.note_scramble(shortest_scramble_);
    return chunk;
  }

  void accept(std::size_t rank, const Chunk& chunk, Answers found) {
    // Long enough to hide a message, and short enough that no rank is left with much at the end.
    constexpr double kChunkSeconds = 0.1;
    const bool was_quick = chunk.since_dealt.seconds() < kChunkSeconds;
    const std::lock_guard lock(mutex_);
    std::size_t& size = dealer_.chunk_sizes_[rank];
    size = was_quick ? std::max(size, 2 * found.verdicts.size()) : puzzles::divide_up(size, 2);
    ahead_.emplace(chunk.first, std::move(found));
    while (const auto next = ahead_.extract(answers_.verdicts.size()))
      answers_.append(next.mapped());
  }

  void attempt(const std::function<void()>& work) {
    try {
      work();
    } catch (const std::exception&) {
      const std::lock_guard lock(mutex_);
      if (!failure_) failure_ = std::current_exception();
    }
  }

  CaseDealer& dealer_;
  std::vector<puzzles::CaseEnds> cases_;
  std::uint32_t shortest_scramble_;
  double to_come_;
  Answers& answers_;
  const puzzles::EarlyAnswers& early_;
  std::mutex mutex_;
  std::size_t dealt_ = 0;
  /// Answers that wait for earlier ones, by their first case.
  std::map<std::size_t, Answers> ahead_;
  std::exception_ptr failure_;
};

CaseDealer::~CaseDealer() {
  for (std::size_t rank = 1; rank < cluster_.size(); ++rank) cluster_.send(rank, {});
}

void CaseDealer::operator()(puzzles::CaseSolver& own, const Cases& cases, double to_come,
                            Answers& answers, const puzzles::EarlyAnswers& early) {
  Round(*this, cases, to_come, answers, early).run(own);
}

void serve_dealer(MpiCluster& cluster, puzzles::CaseSolver& solver) {
  for (Message dealt = cluster.receive(0); !dealt.bytes.empty(); dealt = cluster.receive(0)) {
    Chunk chunk;
    dealt.get(chunk.cases.keys, chunk.cases.pairs, chunk.cases.ends, chunk.cases.wildcards,
              chunk.cases.shortest_scramble, chunk.to_come);
    Failure failure;
    Answers found;
    try {
      solver.solve(chunk.cases, chunk.to_come, found);
    } catch (const std::exception&) {
      failure = failure_of(std::current_exception());
    }
    cluster.send(0, Message().put(failure.code, failure.message, found));
  }
}

}  // namespace strata::cli
