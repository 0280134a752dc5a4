#include "puzzles/api/array_answers.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "engine/plan/policy.hpp"
#include "puzzles/api/state_arrays.hpp"

namespace strata::puzzles {
namespace {

/// `row_of` gives the row of each verdict's place.
template <class RowOf>
void require_memory(std::span<const Verdict> verdicts, RowOf row_of) {
  const auto lacking = std::ranges::find(verdicts, Status::out_of_memory, &Verdict::status);
  if (lacking == verdicts.end()) return;
  throw OutOfMemory(
      fmt::format("not enough memory for row {}, whose distance is at least {}. Try more "
                  "memory, max_depth or time_limit",
                  row_of(static_cast<std::size_t>(lacking - verdicts.begin())), lacking->at_least));
}

/// The answers to one chunk of a batch, whose details it takes away.
Answers chunk_of(Answers& batch, std::size_t chunk, std::span<const std::size_t> move_starts) {
  const std::size_t begin = chunk * kChunkRows;
  const std::size_t count = std::min(kChunkRows, batch.verdicts.size() - begin);
  const auto verdicts = std::span(batch.verdicts).subspan(begin, count);
  const auto moves = std::span(batch.moves)
                         .subspan(move_starts[chunk], move_starts[chunk + 1] - move_starts[chunk]);
  Answers answers{{verdicts.begin(), verdicts.end()}, {moves.begin(), moves.end()}};
  if (batch.details.empty()) return answers;
  answers.details.resize(count);
  std::ranges::move(std::span(batch.details).subspan(begin, count), answers.details.begin());
  return answers;
}

/// Where the moves of each chunk begin, and then where they end.
std::vector<std::size_t> move_starts_of(const Answers& batch) {
  std::vector<std::size_t> starts(detail::divide_up(batch.verdicts.size(), kChunkRows) + 1);
  if (batch.moves.empty()) return starts;
  for (std::size_t i = 0; i < batch.verdicts.size(); ++i)
    starts[i / kChunkRows + 1] += batch.verdicts[i].distance;
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  return starts;
}

class ChunkRun {
 public:
  ChunkRun(std::span<const Cases> chunks, std::size_t width, const ChunkSolver& solver,
           const detail::Context& context, const ChunkTaker& take, const OnRows& on_rows)
      : chunks_(chunks),
        width_(width),
        solver_(solver),
        context_(context),
        take_(take),
        done_(on_rows),
        waiting_(chunks.size()) {
    std::iota(waiting_.begin(), waiting_.end(), 0);
  }

  void run() {
    while (!waiting_.empty()) {
      solver_.look_up_for(chunks_[waiting_.front()]) ? look_up_waiting() : solve_batch();
    }
  }

 private:
  static constexpr std::size_t kDone = SIZE_MAX;

  std::size_t rows_of(std::size_t chunk) const { return chunks_[chunk].keys.size() / width_; }

  /// Leaves waiting the chunks that need a search which may still grow.
  void look_up_waiting() {
    for_each_index(context_, {"look up", waiting_.size()}, [&](std::size_t i) {
      const std::size_t chunk = waiting_[i];
      const CaseSolver::LookUp look_up = solver_.look_up_for(chunks_[chunk]);
      if (!look_up) return;
      Answers answers;
      look_up(answers);
      require_memory(answers.verdicts,
                     [&](std::size_t place) { return chunk * kChunkRows + place; });
      take_(chunk, std::move(answers));
      done_.add(rows_of(chunk));
      waiting_[i] = kDone;
    });
    std::erase(waiting_, kDone);
  }

  void solve_batch() {
    const std::size_t most =
        detail::policy::kArrayRowsPerThread / kChunkRows * detail::running_at_once(SIZE_MAX);
    const auto batch = std::span(waiting_).first(std::min(most, waiting_.size()));
    Cases cases;
    for (const std::size_t chunk : batch)
      cases.keys.insert(cases.keys.end(), chunks_[chunk].keys.begin(), chunks_[chunk].keys.end());
    std::size_t to_come = 0;
    for (const std::size_t chunk : std::span(waiting_).subspan(batch.size()))
      to_come += rows_of(chunk);

    std::size_t reported = 0;
    const EarlyAnswers report = [&](const Answers& first) {
      if (first.verdicts.size() <= reported) return;
      require_memory(first.verdicts, [&](std::size_t place) {
        return batch[place / kChunkRows] * kChunkRows + place % kChunkRows;
      });
      done_.add(first.verdicts.size() - reported);
      reported = first.verdicts.size();
    };
    Answers answers;
    solver_.solve(cases, static_cast<double>(to_come), answers, report);
    report(answers);
    const std::vector<std::size_t> move_starts = move_starts_of(answers);
    for_each_index(context_, {"format", batch.size()},
                   [&](std::size_t i) { take_(batch[i], chunk_of(answers, i, move_starts)); });
    waiting_.erase(waiting_.begin(), waiting_.begin() + std::ssize(batch));
  }

  std::span<const Cases> chunks_;
  std::size_t width_;
  const ChunkSolver& solver_;
  const detail::Context& context_;
  const ChunkTaker& take_;
  RowCounter done_;
  /// The chunks with no answers yet, in order. Only the last of all may be short.
  std::vector<std::size_t> waiting_;
};

/// An undecided case needs one column to say so.
std::size_t columns_for(const Answers& answers) {
  std::size_t columns = 0;
  for (const Verdict verdict : answers.verdicts)
    columns = std::max<std::size_t>(columns, verdict.is_undecided() ? 1 : verdict.distance);
  return columns;
}

void write_padded(std::size_t chunk, const Answers& answers, Array<std::int32_t>& paths) {
  const MoveId* moves = answers.moves.data();
  std::size_t row = chunk * kChunkRows;
  for (const Verdict verdict : answers.verdicts) {
    const std::span<std::int32_t> path = paths[row++];
    std::ranges::fill(path, verdict.is_undecided() ? array_entry(verdict) : kNoMove);
    for (std::int32_t& move : path.first(verdict.distance))
      move = static_cast<std::int32_t>(*moves++);
  }
}

/// The padding of a row that is undecided says so too.
void widen(std::span<const std::int32_t> path, std::span<std::int32_t> wider) {
  std::ranges::fill(wider, path.empty() ? kNoMove : std::min(path.front(), kNoMove));
  std::ranges::copy(path, wider.begin());
}

}  // namespace

void solve_chunks(std::span<const Cases> chunks, std::size_t width, const ChunkSolver& solver,
                  const detail::Context& context, const ChunkTaker& take, const OnRows& on_rows) {
  ChunkRun(chunks, width, solver, context, take, on_rows).run();
}

std::int32_t array_entry(Verdict verdict) {
  switch (verdict.status) {
    case Status::solved:
      return static_cast<std::int32_t>(verdict.distance);
    case Status::unreachable:
      return -1;
    case Status::beyond_limit:
      return -2;
    case Status::timed_out:
      return -3;
    default:
      return -4;
  }
}

PaddedPaths::PaddedPaths(std::size_t rows)
    : rows_(rows), too_wide_(detail::divide_up(rows, kChunkRows)) {}

void PaddedPaths::add(std::size_t chunk, Answers answers) {
  const std::size_t columns = columns_for(answers);
  std::call_once(has_width_, [&] { paths_ = {rows_, columns}; });
  if (columns <= paths_.columns()) return write_padded(chunk, answers, paths_);
  too_wide_[chunk] = std::move(answers);
}

Array<std::int32_t> PaddedPaths::finish(const detail::Context& context) {
  std::vector<std::size_t> columns(too_wide_.size());
  for_each_index(context, {"format", too_wide_.size()},
                 [&](std::size_t chunk) { columns[chunk] = columns_for(too_wide_[chunk]); });
  if (columns.empty() || std::ranges::max(columns) == 0) return std::move(paths_);
  Array<std::int32_t> wider(rows_, std::ranges::max(columns));
  for_each_index(context, {"format", too_wide_.size()}, [&](std::size_t chunk) {
    if (columns[chunk] > 0) return write_padded(chunk, too_wide_[chunk], wider);
    for (std::size_t row = chunk * kChunkRows; row < std::min(rows_, (chunk + 1) * kChunkRows);
         ++row)
      widen(paths_[row], wider[row]);
  });
  return wider;
}

}  // namespace strata::puzzles
