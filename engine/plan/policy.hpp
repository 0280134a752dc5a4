// Every ratio and threshold by which a batch is planned. None can change an answer, except to or
// from an undecided one. docs/planning.md explains the rules that they tune.
#pragma once

#include <cstddef>
#include <cstdint>

namespace strata::detail::policy {

// The ball, and the searches that meet it.

/// The ball's share of the memory. The cases' own searches need the rest.
inline constexpr double kBallMemoryShare = 0.5;
/// So few cases keep their own balls from round to round. More are cheaper to repeat than to hold.
inline constexpr std::size_t kMostCasesKeepingBalls = 16;
/// A search that starts again must be allowed this much more than last time, to be worth it.
inline constexpr double kLeastAllowanceGrowth = 2;
/// Once the ball has stopped growing, each round allows this much more, so repeats cost a third.
inline constexpr double kAllowanceGrowth = 4;
/// The first such round allows about this many states to be expanded.
inline constexpr double kFirstAllowance = 16;
/// Storing a layer costs several times as much as making it twice. So a layer that is this many
/// times the last, and thus most of the search, is first tested against the ball without being
/// stored.
inline constexpr double kGrowthToProbe = 4;
/// With no case open, the ball still grows if so many cases are to come for each state that it will
/// then have, or for each state of the final ball. A final ball answers on every thread at once.
inline constexpr double kCasesPerStateToGrow = 16;
inline constexpr double kCasesPerStateToFinish = 4;
/// The first of those two is a gamble, and stops at a ball that takes a few milliseconds.
inline constexpr double kLargestSpeculativeBall = 65536;

// Searches from a case to a goal test.

/// One thread searches up to this many states, whose table then outgrows the cache. It gives up
/// sooner if other threads would be idle, since a ball can use them all.
inline constexpr std::size_t kMostForwardStates = std::size_t{1} << 20;
inline constexpr std::size_t kMostForwardStatesWithIdleThreads = std::size_t{1} << 16;
/// If IDA* is to have its turn, the first search stops at this many.
inline constexpr std::size_t kFirstForwardStates = 1024;

// Tiled searches from both ends.

/// With more cases than this, a table round the root is cheaper than a meeting for each.
inline constexpr double kMostCasesMeetingOnTiles = 3;
/// They start once hashing has cost this share of a whole search: their first layers are cheap too.
inline constexpr double kRentBeforeTiledMeeting = 1.0 / 1000;
/// Past this many nanoseconds for the whole space, IDA* and the time limit must have their say.
inline constexpr double kLargestTiledMeeting = 10e9;

// A table of the whole space. Nobody knows how deep the cases are, so this is ski rental: pay for
// small searches until they have cost a share of the table, and then buy it.

inline constexpr double kRentBeforeTable = 0.5;
/// The share if the small searches look about to end: if few cases are still open, or if random
/// cases would meet the ball for far less.
inline constexpr double kRentBeforeTableIfEnding = 1.5;
inline constexpr double kFewCasesOpen = 0.1;
/// The share if nearly every case is still open, and random ones would cost far more.
inline constexpr double kRentBeforeTableIfRandom = 1.0 / 16;
inline constexpr double kNearlyAllCasesOpen = 0.9;
/// What "far" is in both, since the cost of random cases is a rough guess.
inline constexpr double kClearMargin = 2;
/// In indices of a table: what it costs to test a case against every layer, and to walk it to the
/// root. Few cases keep no table, and many get one of exact depths.
inline constexpr double kIndicesPerScannedCase = 512;
inline constexpr double kIndicesPerWalkedCase = 4096;
/// Sizing the tiles may take as much as the rent. If that is too little, it starts again once the
/// rent is so many times higher.
inline constexpr double kRentGrowthBeforeSizing = 4;
/// No table is started that would take more than this share of the time that is left.
inline constexpr double kTableTimeShare = 0.5;

// A table of written paths, or of counts.

/// Beyond these the table no longer stays in the cache.
inline constexpr std::uint64_t kMostStatesWithPaths = 400'000;
inline constexpr std::uint64_t kMostStatesWithCounts = 4'000'000;
/// It is written once the cases would have cost as much without it. This is how many of its states
/// cost as much as a walk, as the DAG of a target, and as the DAG of a count.
inline constexpr double kStatesPerWalk = 8;
inline constexpr double kStatesPerTracedPath = 32;
inline constexpr double kStatesPerTracedCount = 32;
/// It leaves several times its own size free, so that it never makes a case run out of memory.
inline constexpr double kAmpleBytesPerStateWord = 256;
/// A larger space writes only the paths of one layer, once there are so many cases. It is the last
/// layer of a ball that has one state for every few cases.
inline constexpr double kFewestCasesForWalkedLayer = 16384;
inline constexpr double kCasesPerWalkedState = 4;

// IDA*.

/// It may always spend this share of what the hashed searches have, to learn what it would cost.
inline constexpr double kIdaTrialShare = 0.25;
/// Only the hashed searches can show that a case has no path. If that may be so, IDA* gets at most
/// this many times their work, and more if they could never get as deep as it has.
inline constexpr double kIdaLead = 8;
inline constexpr double kIdaLeadIfUnrivalled = 32;
/// If it was asked for by name, it starts this many nanoseconds ahead, and the hashed searches stop
/// once they have spent enough to exhaust a small space.
inline constexpr double kNamedIdaHeadStart = 50e6;
inline constexpr double kSmallSpaceNanoseconds = 2e9;
/// A ball that has had a little work predicts its cost far better. It gets this share of IDA*'s
/// work, up to so many nanoseconds.
inline constexpr double kScoutingShare = 1.0 / 128;
inline constexpr double kMostScouting = 50e6;
/// Stronger tables save most of the work but not all, so the work must be this many times their
/// cost.
inline constexpr double kRungPayback = 1.3;
/// A rung that says it is less than so many times faster may be no faster at all.
inline constexpr double kLeastClimbGain = 2;
/// A case that is short of time climbs to the first rung that is so many times faster.
inline constexpr double kGainInHaste = 4;
/// The rungs that are slow to list are listed once so many nanoseconds of work are in sight.
inline constexpr double kWorkBeforeListingAllRungs = 50e6;
/// A heuristic first sees this many cases, as a sample of the rest.
inline constexpr double kSampleCases = 4;
/// A case of the sample gets between these multiples of an even share of the budget. The larger
/// holds only up to `kLargestSampleShare` of the whole.
inline constexpr double kLeastSampleMultiple = 0.5;
inline constexpr double kMostSampleMultiple = 4;
inline constexpr double kLargestSampleShare = 1.0 / 16;
/// A waiting case is expected to cost this many times its limits up to the next one.
inline constexpr double kWaitingCaseMultiple = 2;
/// A limit is cut short at this many times the case's allowance, since its size is only predicted.
inline constexpr double kAllowanceOverrun = 2;
/// What it costs to begin a case, or a limit, in nodes.
inline constexpr double kOverheadNodes = 32;
/// A case waits for stronger tables if it would take this share of its time limit with these.
inline constexpr double kTimeShareBeforeClimbing = 0.25;
/// Without a time limit, a case is `too_hard` if it is predicted to take over ten minutes of every
/// thread. A limit that has begun may overrun that, and the searches for further paths by more.
inline constexpr double kPatienceNanoseconds = 600e9;
inline constexpr double kPatienceOverrun = 1.25;
inline constexpr double kPatienceForAllPaths = 4;

// Short paths. Their work is counted in nodes, and depends on nothing but the case and the effort.

/// One unit of effort, for one case, as time on one core.
inline constexpr double kEffortNanoseconds = 1e9;
/// More than this many units, days for each case, is taken for a mistake.
inline constexpr double kLargestEffort = 1e6;
/// A space whose whole table costs no more than so many units is simply solved exactly.
inline constexpr double kExactSpaceEffort = 2;
/// The shares of a case's effort: for a search that meets a small ball, for IDA* before there is a
/// path, for the path finder, for shortening its path, and for IDA* if that could prove the path
/// shortest. They need not add up to 1, since few cases take the last.
inline constexpr double kMeetingEffortShare = 0.003;
inline constexpr double kProbeEffortShare = 0.02;
inline constexpr double kFinderEffortShare = 0.9;
inline constexpr double kShorteningEffortShare = 0.02;
inline constexpr double kClosingEffortShare = 0.3;
/// What the ball and the heuristic may cost, once for all cases, in units of one case's effort.
inline constexpr double kBallEffortShare = 0.01;
inline constexpr double kHeuristicEffortShare = 0.4;
/// The heuristic may take so much memory, or half of what there is.
inline constexpr double kMostShortTableBytes = 4e9;
/// With a length to reach, most cases stop at once, so the first round's exact searches get only
/// this part of their shares.
inline constexpr double kHastyExactShare = 1.0 / 256;
/// Rounds of effort grow by this much. Under a time limit the first has so little, so that there is
/// soon a path. With a length to reach, the last has so much: some ten minutes in all.
inline constexpr double kEffortGrowth = 4;
inline constexpr double kFirstTimedEffort = 1.0 / 64;
inline constexpr double kMostEffort = 256;

// Telling a hopeless case from a hard one, by a quick short path.

/// It is tried before a batch's work passes this many nanoseconds, and gets this share of the work.
inline constexpr double kWorkBeforeScouting = 1.5e9;
inline constexpr double kScoutShare = 0.05;
inline constexpr double kScoutEffort = 0.05;
/// No case of a smaller space is hopeless. The 3x3x3 cube has 4e19 states.
inline constexpr double kLeastHopelessSpace = 1e20;
/// The distance is taken to lie this far from the proved bound towards the quick path's length.
inline constexpr double kDepthGuess = 0.4;
/// But within this multiple of the depth at which IDA*'s tree would have a node for every state.
inline constexpr double kDepthBeyondCounting = 1.05;
/// The largest tables are taken to save nodes in proportion to their size, up to this much.
inline constexpr double kMostGainFromTables = 1e4;
/// A case is hopeless if it would then take this many times the patience, or the memory.
inline constexpr double kHopelessMargin = 10;

// Searches round other ends than the goal.

/// A search is kept for later batches if it has so many cases, while there are fewer than so many
/// searches, and while no more than this share of the memory is in use.
inline constexpr std::size_t kFewestCasesToKeepSearch = 4;
inline constexpr std::size_t kMostKeptSearches = 64;
inline constexpr double kKeptSearchMemoryShare = 0.5;

// Arrays of states.

/// While the search grows, a batch has this many rows for each thread.
inline constexpr std::size_t kArrayRowsPerThread = 32768;

// Time.

/// A first batch has this much beyond its time limit, so that even a tiny limit answers easy cases.
inline constexpr double kSetUpSeconds = 0.25;
/// How often progress and early answers are passed on: about as often as a person can see.
inline constexpr double kSecondsBetweenShowings = 0.1;

}  // namespace strata::detail::policy
