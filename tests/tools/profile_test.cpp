#include "tools/render/profile.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/markup.hpp"
#include "tools/render/scaling.hpp"

namespace strata::cli {
namespace {

/// Eight seconds of work, a quarter of it serial, on four cores.
ProfileView amdahl_sweep(const std::vector<unsigned>& thread_counts) {
  ProfileView view{"explore lrx:11", "tiled", {"Some CPU", "AVX2", 4}, 40'000'000, "state"};
  for (const unsigned threads : thread_counts) {
    const double seconds = 2 + 6.0 / threads;
    view.points.push_back({.threads = threads,
                           .seconds = {1.1 * seconds, 0.95 * seconds, seconds},
                           .layers = {{1, seconds / 4, 1U << 30}, {9, 3 * seconds / 4, 3U << 30}},
                           .peak_bytes_per_second = 12.5 * (1U << 30)});
  }
  return view;
}

TEST_CASE("the profile table recovers the serial fraction of Amdahl's law") {
  CHECK(profile_text(amdahl_sweep({4, 1, 6, 2})) == R"(explore lrx:11
40,000,000 states a run, tiled method
Some CPU, 4 cores, vector target AVX2

threads  runs  median  spread       throughput  speed-up  efficiency  serial
      1     3  8.00 s   15.0%  5.00 M states/s     1.00x      100.0%       -
      2     3  5.00 s   15.0%  8.00 M states/s     1.60x       80.0%   25.0%
      4     3  3.50 s   15.0%  11.4 M states/s     2.29x       57.1%   25.0%
     *6     3  3.00 s   15.0%  13.3 M states/s     2.67x       44.4%   25.0%

Spread is the slowest run less the fastest, as a share of the median.
Serial is the Karp-Flatt serial fraction; it includes all parallel overhead.
* oversubscribed: more threads than the machine's 4 cores.
On 6 threads the layers touched 1.33 GiB/s, and a plain copy 12.5 GiB/s.
)");
}

TEST_CASE("the bounds stand beside the measured speed-ups, and are marked as bounds") {
  ProfileView view = amdahl_sweep({1, 2});
  view.work_span = {8, 2.5, 2, {{"set-up", 2}, {"walk", 0.5}}, {{1, 8}, {2, 5}, {128, 2.5}}};
  view.start_up_seconds = 0.002;
  CHECK_THAT(profile_text(view), ContainsSubstring(R"(
         on  speed-up bound  measured
  2 threads           1.60x     1.60x
128 threads           3.20x         -

The work is 8.00 s of CPU time, and 25.0% of it is serial. The span is 2.50 s.
The stage that sets the span is `set-up`, with 80.0% of it.
A bound is not a measurement: it allows nothing for memory bandwidth or contention.
Starting the process and loading the puzzle took a further 2.00 ms.
)"));
  CHECK_THAT(profile_text(view), !ContainsSubstring("beat its bound"));
  view.work_span->least_seconds[2] = 6;
  CHECK_THAT(profile_text(view), ContainsSubstring("On 2 threads the run beat its bound"));
}

TEST_CASE("a sweep that skips one thread says what it is relative to") {
  const std::string text = profile_text(amdahl_sweep({2, 4}));
  CHECK_THAT(text, ContainsSubstring("1.43x       71.4%   40.0%"));
  CHECK_THAT(text, ContainsSubstring("relative to 2 threads"));
  CHECK_THAT(text, !ContainsSubstring("oversubscribed"));
}

TEST_CASE("an even number of runs has its median between the middle two") {
  const ProfileView view{.points = {{.seconds = {9, 1, 2, 3}}}};
  CHECK_THAT(profile_text(view), ContainsSubstring("2.50 s"));
}

TEST_CASE("a speed-up beyond the ideal is explained") {
  const ProfileView view{.machine = {.cores = 2}, .points = {{1, {10}}, {2, {4}}}};
  CHECK_THAT(profile_text(view), ContainsSubstring("-20.0%"));
  CHECK_THAT(profile_text(view), ContainsSubstring("beat the ideal"));
}

TEST_CASE("the bottleneck is idleness, contention or the longest stage") {
  const auto bottleneck = [](double pull, double wall) {
    ProfileView view{.machine = {.cores = 2}};
    view.points = {
        {1, {10}, {}, 0, {{"pull", {1, 8}}, {"scan", {1, 2}}}, {10}, 10},
        {2, {wall}, {}, 0, {{"pull", {1, pull}}, {"scan", {1, 2}}}, {pull / 2 + 2, pull / 2}, wall},
        {8, {9}}};
    return bottleneck_of(scaling_of(view));
  };
  CHECK(bottleneck(8, 6) ==
        "On 2 threads the bottleneck is the stage `pull`, with 80.0% of the busy time.");
  CHECK_THAT(bottleneck(8, 10), ContainsSubstring("serial work") && ContainsSubstring("50.0%"));
  CHECK_THAT(bottleneck(14, 9), ContainsSubstring("contention") && ContainsSubstring("1.60 times"));
}

TEST_CASE("a change exceeds the noise only if the typical runs do not overlap") {
  const auto change = [](std::vector<double> seconds) {
    return *scaling_of({.points = {{1, std::move(seconds)}},
                        .baseline = Baseline{"", {{1, {9, 10, 11}}}, 0.05}})[0]
                .change;
  };
  CHECK(change({10.5, 11, 12}).fraction == Approx(0.1));
  CHECK((change({10.5, 11, 12}).is_past_tolerance && !change({10.5, 11, 12}).exceeds_noise));
  CHECK((change({5, 6, 7, 7, 30}).exceeds_noise && !change({5, 6, 7, 7, 30}).is_past_tolerance));
  CHECK(!change({10.4}).is_past_tolerance);
}

TEST_CASE("wide runs and a busy machine are warned of, but not one stray run") {
  CHECK(profile_warnings({.points = {{1, {1, 1, 1.05, 1, 9}}}, .others_share = 0.05}).empty());
  CHECK(profile_warnings({.points = {{2, {1, 2, 1}}}, .others_share = 0.5}) ==
        std::vector<std::string>{
            "the spread on 2 threads is too large to trust: typical runs differ by 100.0%",
            "the machine is busy: other programs took 50.0% of the CPUs' time"});
}

TEST_CASE("the report is one page with the table and three charts") {
  const std::string page = profile_html(amdahl_sweep(GENERATE(
      std::vector{1U}, std::vector{1U, 2U}, std::vector{1U, 2U, 4U, 8U, 16U, 32U, 64U, 128U})));
  CHECK(testing::is_sound_markup(page));
  CHECK(testing::occurrences(page, "<svg") == 3);
  CHECK_THAT(page, ContainsSubstring("<td>8.00 s</td>"));
  for (const char* outside : {"<script", "<link", "src=", "href=", "url(", "@import"}) {
    CHECK_THAT(page, !ContainsSubstring(outside));
  }
}

TEST_CASE("achieved bandwidth is bytes over time, beside the peak") {
  const std::string page = profile_html(amdahl_sweep({2}));
  CHECK_THAT(page, ContainsSubstring(">0.80</text>"));
  CHECK_THAT(page, ContainsSubstring(">12.5</text>"));
  CHECK_THAT(page, ContainsSubstring("includes cache hits"));
}

TEST_CASE("the report leaves out what a batch did not measure") {
  ProfileView view = amdahl_sweep({1});
  view.points.front().layers.clear();
  CHECK_THAT(profile_html(view), !ContainsSubstring("Time by layer"));
  CHECK_THAT(profile_html(view), !ContainsSubstring("achieved"));
  view.points.front().peak_bytes_per_second = 0;
  CHECK(testing::occurrences(profile_html(view), "<svg") == 1);
}

TEST_CASE("missing runs and runs of no time leave the report sound") {
  ProfileView view;
  CHECK_THAT(profile_text(view), ContainsSubstring("No runs"));
  CHECK(testing::is_sound_markup(profile_html(view)));
  view.points = {{1, {0}, {{1, 0, 8}}}, {2, {}}, {64, {0, 1}}};
  CHECK(testing::is_sound_markup(profile_html(view)));
  CHECK(testing::occurrences(profile_html(view), "<tr>") == 1 + 2);
}

TEST_CASE("a profile keeps a user's text as text") {
  const std::string& text = testing::kAwkwardText;
  const ProfileView view{text, text, {text, text, 1}, 1, text, {{1, {1}}}};
  CHECK(testing::has_only_showable_bytes(profile_text(view)));
  CHECK(testing::is_sound_markup(profile_html(view)));
}

}  // namespace
}  // namespace strata::cli
