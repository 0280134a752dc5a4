#include "puzzles/model/goals.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "engine/core/levels.hpp"
#include "puzzles/api/exploration.hpp"
#include "puzzles/definitions/load.hpp"
#include "puzzles/encoding/model_space.hpp"
#include "puzzles/encoding/quotients.hpp"
#include "puzzles/model/fingerprint.hpp"
#include "puzzles/model/input_error.hpp"
#include "puzzles/model/state_text.hpp"
#include "puzzles/notation/state_parser.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/methods.hpp"
#include "tests/support/scratch_folder.hpp"

namespace strata::puzzles {
namespace {

using testing::KnownCase;

/// Every arrangement of the model's pieces, by swapping and turning them in all ways.
std::set<State> every_arrangement(const Model& model) {
  Model free = model;
  free.bans.clear();
  free.moves.clear();
  for (const PieceSet& set : model.sets) {
    for (std::size_t slot = set.first_slot + 1; slot < set.first_slot + set.slots; ++slot) {
      std::vector<Slot>& takes = free.moves.emplace_back(identity_move(model.slots())).takes;
      std::swap(takes[slot - 1], takes[slot]);
    }
    free.moves.emplace_back(identity_move(model.slots())).twists[set.first_slot] = 1;
  }
  std::set<State> all;
  for (const auto& entry : testing::oracle_census(free, model.goal, Direction::forward).depths) {
    all.insert(entry.first);
  }
  return all;
}

/// A plain search from every whole state that meets one of the patterns.
testing::OracleCensus census_of_matches(const Model& model, const std::set<State>& all,
                                        const std::vector<State>& patterns) {
  const auto meets = [&](Cell cell, Cell wanted) {
    if (wanted.label != kAnyLabel && wanted.label != cell.label) return false;
    return wanted.twist == kAnyTwist ||
           wanted.twist % model.labels[cell.label].twists == cell.twist;
  };
  std::vector<State> matches;
  for (const State& state : all) {
    const auto is_met = [&](const State& each) { return std::ranges::equal(state, each, meets); };
    if (!is_banned(model, state) && std::ranges::any_of(patterns, is_met)) matches.push_back(state);
  }
  return testing::oracle_census(model, matches, Direction::backward);
}

State random_goal_pattern(const Model& model, Random& random) {
  State pattern = testing::random_arrangement(model, random);
  while (is_banned(model, pattern)) pattern = testing::random_arrangement(model, random);
  const std::uint64_t open = random.below(4);
  for (Cell& cell : pattern) cell = random.below(4) < open ? kAnyCell : cell;
  return pattern;
}

/// Has `?:0` and `3:?` too, and sometimes little else.
State random_twist_pattern(const Model& model, Random& random) {
  State pattern = random_goal_pattern(model, random);
  const std::uint64_t labels = random.below(4);
  const std::uint64_t twists = random.below(4);
  for (std::size_t slot = 0; slot < pattern.size(); ++slot) {
    const PieceSet& set = model.set_of(slot);
    Cell& cell = pattern[slot];
    if (random.below(3) < labels)
      cell = {kAnyLabel, static_cast<std::uint16_t>(random.below(set.twists))};
    if (random.below(4) < twists) cell.twist = kAnyTwist;
    cell = goal_cell(model, set, cell.label, cell.twist);
  }
  return pattern;
}

Model random_twisty_model(std::uint64_t seed) {
  testing::ModelMaker make(seed);
  switch (seed % 8) {
    case 0:
      return make.set("12345", 2).turns(3).model();
    case 1:
      return make.set("1123", 3).turns(3).model();
    case 2:
      return make.set("123", 2).set("abc", 3).turns(3).model();
    case 3:
      return make.set("1234", 3).ignoring_a_twist().turns(3).model();
    case 4:
      return make.set("1234", 2).turns(3).ban().model();
    case 5:
      return make.set("1123", 3).twists(3).model();
    case 6:
      return make.set("ab", 2).set("12345").turns(3).model();
    default: {
      Model model = make.set("123", 4).turns(3).model();
      model.labels[1].twists = 2;
      return model;
    }
  }
}

/// A random model with a few random goals, and what is true of it. The first seeds have every shape
/// of model, and the later ones have twists and goals that ask about them.
struct GoalSubject {
  explicit GoalSubject(std::uint64_t seed)
      : has_twists(seed >= testing::kModelShapes),
        model(has_twists ? random_twisty_model(seed) : testing::random_model(seed)),
        random(seed, 9) {
    model.cases_are_targets = false;
    all = every_arrangement(model);
    std::vector<State> patterns(1 + random.below(3));
    for (State& pattern : patterns) pattern = next_pattern();
    if (has_twists && model.bans.empty() && seed % 3 == 0) add_with_labels_swapped(patterns);
    census = census_of_matches(model, all, patterns);
    set_goals(model, patterns);
  }

  State next_pattern() {
    return has_twists ? random_twist_pattern(model, random) : random_goal_pattern(model, random);
  }

  /// Makes the last two labels interchangeable, if each is a single piece.
  void add_with_labels_swapped(std::vector<State>& patterns) const {
    const auto last = static_cast<LabelId>(model.labels.size() - 1);
    for (State pattern : std::vector(patterns)) {
      for (std::size_t slot = 0; slot < pattern.size(); ++slot) {
        const LabelId label = pattern[slot].label;
        if (label != last && label != last - 1) continue;
        const auto other = static_cast<LabelId>(2 * last - 1 - label);
        pattern[slot] = goal_cell(model, model.set_of(slot), other, pattern[slot].twist);
      }
      if (!surplus_label(model, pattern, model.goal)) patterns.push_back(pattern);
    }
  }

  /// The pair, if there is an end, and else a case against the goals.
  void add_case(const State& start, const std::optional<State>& end) {
    const KeyCodec codec(model);
    const std::vector<Word> key = codec.pack(start);
    const std::vector<Word> last = end ? codec.pack(filled(model, *end, start)) : key;
    const std::vector<Word> open = end ? codec.wildcards_of(*end) : key;
    cases.add(codec.width(), {key.data(), end ? last.data() : nullptr,
                              end && has_wildcards(*end) ? open.data() : nullptr});
    const testing::OracleCensus own =
        end ? census_of_matches(model, all, {*end}) : testing::OracleCensus{};
    const auto paths = testing::oracle_paths(model, end ? own : census, start, kListed);
    known.push_back({.path = paths.empty() ? std::nullopt : std::optional(paths.front())});
    firsts.push_back(paths);
  }

  static constexpr std::size_t kListed = 20;

  bool has_twists;
  Model model;
  Random random;
  std::set<State> all;
  testing::OracleCensus census;
  Cases cases;
  std::vector<KnownCase> known;
  std::vector<std::vector<Path>> firsts;
};

std::vector<Method> methods_for_goals(const Model& model) {
  return testing::fitting_methods(ModelSpace(quotient_for(model, Method::tiled).model));
}

TEST_CASE("goal sets are counted and solved as a plain search from every match does", "[goals]") {
  const std::uint64_t seed = GENERATE(range(std::uint64_t{0}, 4 * testing::kModelShapes));
  GoalSubject subject(seed);
  const Model& model = subject.model;
  for (std::size_t i = 0; i < 12; ++i) {
    State start = testing::random_arrangement(model, subject.random);
    if (i == 4) start[0] = start[1];
    subject.add_case(start,
                     i == 2 || i == 7 ? std::optional(subject.next_pattern()) : std::nullopt);
  }
  const testing::ScratchFolder folder;
  detail::MemoryBudget memory(1 << 28);
  const auto check = [&](const SolveSettings& settings, double to_come) {
    CAPTURE(seed, settings.options.method, settings.options.max_depth.value_or(0), settings.count,
            settings.moves, to_come);
    CaseSolver solver(model, *permutation_rules(), settings, {memory});
    Answers answers;
    solver.solve(subject.cases, to_come, answers);
    CHECK(testing::check_answers(subject.known, settings, answers) == 0);
    if (!settings.count) return;
    if (settings.all > 0)
      CHECK(testing::column_of(answers, &detail::Details::paths) == subject.firsts);
    for (std::size_t i = 0; i < subject.firsts.size(); ++i) {
      const std::size_t paths = subject.firsts[i].size();
      if (answers.verdicts[i].status == Status::solved && paths < GoalSubject::kListed)
        CHECK(answers.details[i].count == std::to_string(paths));
    }
  };
  detail::with_threads(1 + seed % 3, [&] {
    // IDA* need not end where there is no path.
    check({.options = {.method = Method::ida, .max_depth = 6}, .count = true}, 0);
    for (const Method method : methods_for_goals(model)) {
      INFO(model.name << " by " << detail::name_of(method));
      check({{.method = method}}, 0);
      check({{.method = method, .max_depth = 4}, false}, 1e6);
      check({.options = {.method = method}, .count = true, .all = GoalSubject::kListed}, 1e6);

      const std::string table = folder.path() / detail::name_of(method);
      const auto check_antipodes = [&](const Census& census,
                                       const std::vector<std::string>& texts) {
        CHECK(census.layers == subject.census.layers);
        CHECK(std::set(texts.begin(), texts.end()).size() ==
              std::min<std::uint64_t>(5, census.layers.back()));
        for (const std::string& text : texts) {
          State state;
          REQUIRE_FALSE(StateParser(model).parse(text, state));
          CHECK(subject.census.depths.at(state) + 1 == census.layers.size());
        }
      };
      take_census({model}, {.method = method}, {.antipodes = 5, .save = table}, {memory},
                  check_antipodes);
      check({.table = table}, 0);
    }
  });
}

TEST_CASE("with no room to list the matches, each case searches for one", "[goals]") {
  const Model model =
      load_definition("knights", {.goals = {"0???1 ????? ????? ????? ????1"}}).model;
  detail::MemoryBudget memory(1 << 26);
  REQUIRE(ModelSpace(model, &memory).seeds().empty());
  const auto solved = [&](const Model& puzzle, std::string_view text) {
    State start;
    REQUIRE_FALSE(StateParser(model).parse(text, start));
    Answers answers;
    CaseSolver(puzzle, *permutation_rules(), {.count = true}, {memory})
        .solve({KeyCodec(model).pack(start)}, 0, answers);
    return answers;
  };
  const State own = load_puzzle("knights").model.goal;
  const Answers answers = solved(model, format_state(model, own));
  REQUIRE(answers.verdicts[0].status == Status::solved);

  const std::uint32_t distance = answers.verdicts[0].distance;
  std::uint32_t nearest = UINT32_MAX;
  for (const auto& [state, depth] :
       testing::oracle_census(model, own, Direction::forward, distance).depths) {
    if (state[0].label == 0 && state[4].label == 1 && state[24].label == 1)
      nearest = std::min(nearest, depth);
  }
  CHECK(distance == nearest);
  CHECK_THROWS_AS(take_census({model}, {}, {}, {memory}), OutOfMemory);
}

Model loaded_with_goals(const std::string& puzzle, std::vector<std::string> goals) {
  return load_definition(puzzle, {.goals = std::move(goals)}).model;
}

TEST_CASE("wildcards leave only the named pieces and the hole apart", "[goals]") {
  const Model row = loaded_with_goals("sliding:4x4", {"1 2 3 4 ? ? ? ? ? ? ? ? ? ? ? ?"});
  const Projection quotient = quotient_for(row, Method::automatic);
  CHECK(ModelSpace(quotient.model).ranking().size == 524160);
  CHECK(ModelSpace(quotient.model).seeds().size() == 12);
}

std::string repeated(const std::string& label, std::size_t times) {
  std::string text;
  while (times-- > 0) text += label + ' ';
  return text;
}

TEST_CASE("a cuber's step is searched in a space of its own size, from one seed", "[goals]") {
  const auto states = [](std::vector<std::string> goals) {
    const Projection quotient =
        quotient_for(loaded_with_goals("cube333", std::move(goals)), Method::automatic);
    CHECK(quotient.model.goals.empty());
    return ModelSpace(quotient.model).reachable();
  };
  CHECK(states({repeated("?", 8) + repeated("?:0", 12)}) == 2048);
  CHECK(states({repeated("?:0", 8) + repeated("?", 12)}) == 2187);
  CHECK(states({repeated("?", 8) + "1 ?:0 3 " + repeated("?:0", 9)}) == 2048 * 12 * 11);
  CHECK(states({"1:? 2:? 3:? 4:? 5:? 6:? 7:? 8:? " + repeated("?", 12)}) == 40320);

  const Model line =
      loaded_with_goals("cube333", {repeated("?", 8) + "1 ?:0 3 " + repeated("?:0", 9)});
  const Model tiled = quotient_for(line, Method::tiled).model;
  CHECK(tiled.sets[0].labels * tiled.sets[0].twists == 1);
  CHECK(tiled.sets[1].labels == 6);

  std::vector<std::string> domino;
  std::array slice{9, 10, 11, 12};
  do {
    domino.push_back(repeated("?:0", 16));
    for (const int edge : slice) domino.back() += std::to_string(edge) + ' ';
  } while (std::ranges::next_permutation(slice).found);
  CHECK(states(domino) == 2187.0 * 2048 * 495);
}

TEST_CASE("half a wildcard is read, written and fingerprinted as its own goal", "[goals]") {
  const auto as_written = [](const std::string& puzzle, const std::string& text) {
    const Model model = loaded_with_goals(puzzle, {text});
    return format_state(model, goals_of(model).front());
  };
  CHECK(as_written("burnt:4", "?:0 ?:1 3:? ?:?") == "?:0 ?:1 3:? ?");
  CHECK(as_written("burnt:3", "+? -? -3") == "?:0 ?:1 3:1");
  CHECK(as_written("burnt:3", "a:? a b:?") == "a:? a b:?");
  CHECK(as_written("pancake:3", "?:0 2:? ?") == "? 2 ?");
  for (const std::string fault : {"?:2 ? ?", "-1:? ? ?", "-?:0 ? ?", "?: ? ?", "1:?? ? ?"}) {
    CHECK_THROWS_AS(loaded_with_goals("burnt:3", {fault}), InputError);
  }

  std::set<std::uint64_t> prints;
  const std::array goals{"1 ? ?",   "1:? ? ?",   "1 ?:0 ?",   "1 ?:1 ?",
                         "1 ? ?:0", "1 ?:0 ?:0", "1 ?:0 ?:1", "1 2:? ?"};
  for (const std::string goal : goals) {
    const Model quotient =
        quotient_for(loaded_with_goals("burnt:3", {goal}), Method::automatic).model;
    prints.insert(fingerprint(quotient, quotient.goal));
  }
  CHECK(prints.size() == goals.size());
}

TEST_CASE("with no room to list the matches, a key still meets only its patterns", "[goals]") {
  const std::uint64_t seed = GENERATE(range(std::uint64_t{16}, std::uint64_t{32}));
  const GoalSubject subject(seed);
  if (subject.model.goals.empty()) return;
  const KeyCodec codec(subject.model);
  detail::MemoryBudget memory(std::ranges::any_of(subject.model.goals, has_wildcards) ? 1
                                                                                      : 1 << 20);
  const GoalSet goals(subject.model, codec, &memory);
  std::size_t wrong = 0;
  for (const State& state : subject.all) {
    if (is_banned(subject.model, state)) continue;
    const auto found = subject.census.depths.find(state);
    const bool is_match = found != subject.census.depths.end() && found->second == 0;
    wrong += goals.contains(codec.pack(state).data()) != is_match ? 1 : 0;
    wrong += meets_a_goal(subject.model, state) != is_match ? 1 : 0;
  }
  CHECK(wrong == 0);
}

TEST_CASE("a goal's labels say what the pieces are", "[goals]") {
  const auto goal = [](const std::string& puzzle, const std::string& text) {
    const Model model = loaded_with_goals(puzzle, {text});
    return format_state(model, model.goal) + " of " + std::to_string(model.labels.size());
  };
  CHECK(goal("lrx:7", "0000111") == "0 0 0 0 1 1 1 of 2");
  CHECK(goal("pancake:4", "2, 2, 1, 1") == "2 2 1 1 of 2");
  CHECK(goal("pancake:3", "red red blue") == "red red blue of 2");
  CHECK(goal("sliding:2x2", "aa/b.") == "a a b . of 3");
  CHECK(goal("burnt:3", "a:1 a b") == "a:1 a b of 2");
  const Model zero = load_definition("burnt:3", {.goals = {"2 0:1 1"}, .zero_based = true}).model;
  CHECK(format_state(zero, zero.goal) == "2 0:1 1");

  CHECK(ModelSpace(loaded_with_goals("sliding:4x4", {"1111 1111 2222 222."})).tiling().layout ==
        "masks-1");
  CHECK(ModelSpace(loaded_with_goals("pancake:8", {"abcdeeef"})).tiling().layout == "lanes-1");
}

TEST_CASE("a faulty goal is refused with its cause", "[goals]") {
  CHECK_THROWS_WITH(loaded_with_goals("pancake:4", {"1 2 3"}),
                    "--goal: expected 4 labels, found 3");
  CHECK_THROWS_WITH(loaded_with_goals("pancake:4", {"11??"}), ContainsSubstring("has 2 of '1'"));
  CHECK_THROWS_WITH(loaded_with_goals("pancake:4", {"1122", "1112"}),
                    ContainsSubstring("has 3 of '1'"));
  CHECK_THROWS_WITH(loaded_with_goals("pancake:4", {"a???"}),
                    ContainsSubstring("unknown label 'a'"));
  CHECK_THROWS_WITH(loaded_with_goals("msquare", {"12??????"}), ContainsSubstring("targets"));
  CHECK_THROWS_WITH(loaded_with_goals("pancake:2", {"a \x1b"}), ContainsSubstring("not printable"));
}

TEST_CASE("a refusal of tiles says what is missing", "[goals]") {
  const auto refusal = [](const std::string& puzzle, const std::string& goal) {
    return ModelSpace(loaded_with_goals(puzzle, {goal})).tiling().refusal;
  };
  CHECK_THAT(refusal("sliding:2x3", "112..."), ContainsSubstring("one or two holes, not 3"));
  CHECK_THAT(refusal("sliding:2x3", "11223."), ContainsSubstring("two colours, not 3"));
  CHECK_THAT(refusal("sliding:6x6", std::string(34, '1') + "2."),
             ContainsSubstring("32 squares, not 36"));
  CHECK_THAT(refusal("lrx:6", "123444"), ContainsSubstring("pieces that mix, not 3"));
}

TEST_CASE("a TOML goal may be a list, and has wildcards once its pieces are listed", "[goals]") {
  const auto read = [](const std::string& text) {
    return parse_definition("edges = [[1, 2]]\n" + text, "p.toml").model;
  };
  CHECK(read("goal = ['1 2 .', '2 1 .', '1 2 .']").goals.size() == 2);
  CHECK(read("goal = '1 ? ?'").goals.empty());
  CHECK(most_matches(read("goal = ['1 ? ?', '? 1 ?']\npieces = '1 2 .'")) == 4);
  CHECK(read("goal = '1:? ?:0 ?'\npieces = '1 2 .'").goals ==
        read("goal = '1 ? ?'\npieces = '1 2 .'").goals);
  CHECK_THROWS_WITH(read("goal = ['1 2 .', '1 ? ?']"), ContainsSubstring("2: '?' is not among"));
  CHECK_THROWS_WITH(read("goal = ['1 2 .',\n'1 2']"), ContainsSubstring("3: this goal has 2"));
  CHECK_THROWS_WITH(read("goal = '1 1 ?'\npieces = '1 2 .'"), ContainsSubstring("2: a goal has 2"));
  CHECK_THROWS_WITH(read("goal = []"), ContainsSubstring("2: goal must be text"));
}

}  // namespace
}  // namespace strata::puzzles
