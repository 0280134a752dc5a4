#include "engine/explore/explore.hpp"
#include "engine/methods/hashed/ball.hpp"
#include "engine/plan/table_strategy.hpp"
#include "engine/tables/dense_table.hpp"
#include "engine/tables/memory_table.hpp"
#include "engine/tables/table_file.hpp"
#include "engine/tables/table_writer.hpp"
#include "puzzles/builtin/families.hpp"
#include "puzzles/encoding/model_space.hpp"
#include "puzzles/model/fingerprint.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/methods.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/subject.hpp"

namespace strata::detail {
namespace {

class ScratchTable {
 public:
  std::filesystem::path path() const { return folder_.path() / "table"; }

  void save(const puzzles::Model& model, Method method, unsigned threads = 2,
            std::optional<std::uint32_t> max_depth = {}) const {
    const puzzles::ModelSpace space(model);
    MemoryBudget memory;
    SearchRequest request{
        .method = method, .max_depth = max_depth, .fingerprint = fingerprint(model, model.goal)};
    TableWriter writer(path(), model.name, space, request, {memory});
    request.recorder = &writer;
    with_threads(threads, [&] { explore(space, request, {memory}); });
  }

  std::string bytes() const { return folder_.read("table"); }
  void overwrite(const std::string& bytes) const { folder_.write("table", bytes); }

 private:
  testing::ScratchFolder folder_;
};

/// Saves as one of the ranks, with a checkpoint after each layer. Stops after `layers` new ones.
void save_resumably(const testing::Subject& subject, const std::filesystem::path& folder,
                    Cluster& cluster, int layers, std::optional<std::uint32_t> max_depth = {}) {
  struct Stopper : Observer {
    void on_layer(const LayerReport& /*layer*/) override {
      if (--left == 0) source.request_stop();
    }
    int left = 0;
    std::stop_source source;
  } stopper;
  stopper.left = layers;
  MemoryBudget memory;
  const Context context{memory, &stopper, stopper.source.get_token()};
  SearchRequest request{.method = Method::tiled,
                        .max_depth = max_depth,
                        .work_folder = folder / "work",
                        .checkpoint_seconds = 0,
                        .fingerprint = fingerprint(subject.model, subject.model.goal),
                        .cluster = &cluster};
  TableWriter writer(folder / "table", subject.model.name, subject.space, request, context);
  request.recorder = &writer;
  explore(subject.space, request, context);
}

TEST_CASE("a saved table gives the oracle's answers, whole or cut short", "[table]") {
  const ScratchTable table;
  for (std::uint64_t seed = 80; seed < 80 + testing::kModelShapes; ++seed) {
    const puzzles::Model model = testing::random_model(seed);
    puzzles::Random random(seed, 1);
    const auto cases = testing::known_cases(model, 12, 2, random);
    for (const Method method : testing::fitting_methods(puzzles::ModelSpace(model))) {
      if (method == Method::automatic) continue;
      INFO(model.name << " by " << name_of(method));
      for (const std::optional<std::uint32_t> cut : {std::optional<std::uint32_t>(), {6}}) {
        table.save(model, method, 3, cut);
        CHECK(testing::check_solver(model, cases, {.table = table.path()}, 5) == 0);
        CHECK(testing::check_solver(model, cases, {.moves = false, .table = table.path()}, 5) == 0);
        CHECK(testing::check_solver(model, cases,
                                    {.options = {.max_depth = 4}, .table = table.path()}, 5) == 0);
      }
    }
  }
}

TEST_CASE("a table that is searched with no planes holds the oracle's depths", "[table]") {
  std::vector<puzzles::Model> models{puzzles::built_in("lx:8"), puzzles::built_in("burnt:5"),
                                     testing::ModelMaker(1).set("aaaaaaaa", 3).twists(8).model()};
  for (std::uint64_t seed = 0; seed < testing::kModelShapes; ++seed) {
    models.push_back(testing::random_model(seed));
  }
  for (unsigned turn = 0; const puzzles::Model& model : models) {
    INFO(model.name);
    const puzzles::ModelSpace space(model);
    if (!space.tiling().build) continue;
    const auto oracle = testing::oracle_census(model, model.goal, space.outward());
    for (const std::uint32_t modulus : {modulus_for_walking(space.graph()), kNoModulus}) {
      MemoryBudget memory;
      std::unique_ptr<DepthMap> table;
      with_threads(1 + turn++ % 3, [&] { table = build_lean_table(space, {}, modulus, {memory}); });
      CHECK(table->extent().states == oracle.depths.size());
      CHECK(std::ranges::all_of(oracle.depths, [&](const auto& known) {
        std::uint32_t depth = 0;
        table->depths_of(space.codec().pack(known.first), {&depth, 1});
        return depth == known.second % modulus;
      }));
    }
  }
}

TEST_CASE("a budget too small for planes beside a table still gets tiles", "[table]") {
  const puzzles::Model model = puzzles::built_in("pancake:10");
  const puzzles::ModelSpace space(model);
  const double table_bytes = space.tiling().size / 4;
  const auto choice = [&](double tables) {
    auto memory = MemoryBudget::of_exactly(static_cast<std::uint64_t>(tables * table_bytes));
    const Question question;
    const Answers none;
    BallStrategy ball;
    TableStrategy table(ball);
    with_threads(2, [&] { table.quote(Batch(space, question, {memory}, {}, none), kEndless); });
    return table.choice();
  };
  CHECK_FALSE(choice(3).value().is_lean);
  CHECK(choice(1.5).value().is_lean);
  CHECK_FALSE(choice(0.9));
}

TEST_CASE("a table has the same bytes on any number of threads", "[table]") {
  const ScratchTable table;
  const puzzles::Model model = puzzles::built_in("lx:8");
  const Method method = GENERATE(Method::hashed, Method::ranked, Method::tiled);
  table.save(model, method, 1);
  const std::string first = table.bytes();
  table.save(model, method, 5);
  CHECK((table.bytes() == first));
}

TEST_CASE("a table has the same bytes when its search is resumed on other ranks", "[table]") {
  const testing::Subject subject(GENERATE("pancake:8", "lx:7"));
  const ScratchTable plain;
  plain.save(subject.model, Method::tiled);
  const testing::ScratchFolder folder;
  std::size_t runs = 0;
  while (!exists(folder.path() / "table")) {
    REQUIRE(++runs < 20);  // so each run must go on from the last
    testing::ThreadCluster::run(1 + runs % 3, [&](Cluster& cluster) {
      save_resumably(subject, folder.path(), cluster, 5);
    });
  }
  CHECK(runs > 1);
  CHECK((folder.read("table") == plain.bytes()));
}

TEST_CASE("a search starts again if its partial table is lost or too deep", "[table]") {
  const testing::Subject subject("pancake:8");
  const testing::ScratchFolder folder;
  CHECK_THROWS_AS(save_resumably(subject, folder.path(), Cluster::alone(), 7), Cancelled);
  const auto limit = GENERATE(std::optional<std::uint32_t>(), 6);
  if (!limit) REQUIRE(remove(folder.path() / "table.partial"));
  save_resumably(subject, folder.path(), Cluster::alone(), 99, limit);
  const ScratchTable plain;
  plain.save(subject.model, Method::tiled, 2, limit);
  CHECK((folder.read("table") == plain.bytes()));
}

TEST_CASE("damage anywhere is found, and never gives a wrong answer", "[table]") {
  const ScratchTable table;
  const puzzles::Model model = puzzles::built_in("pancake:7");
  puzzles::Random random(1, 1);
  const auto cases = testing::known_cases(model, 4, 0, random);
  table.save(model, GENERATE(Method::hashed, Method::tiled));
  const std::string whole = table.bytes();
  MemoryBudget memory;
  std::size_t refused = 0;
  for (std::size_t round = 0; round < 90; ++round) {
    std::string bytes = whole;
    const std::size_t near = random.below(sizeof(TableHeader));
    const std::array places{near, bytes.size() - 1 - near, random.below(bytes.size())};
    const std::size_t place = places[round % 3];
    bytes[place] = static_cast<char>(bytes[place] ^ 1 << random.below(8));
    table.overwrite(round % 10 == 9 ? whole.substr(0, place) : bytes);
    CHECK_THROWS_AS(TableFile(table.path()).verify({memory}), DamagedTable);
    try {
      testing::check_solver(model, cases, {.table = table.path()}, cases.size());
    } catch (const DamagedTable&) {
      ++refused;
    }
  }
  CHECK(refused > 45);
}

TEST_CASE("a sound header with the wrong contents is refused with the cause", "[table]") {
  const ScratchTable table;
  const puzzles::Model model = puzzles::built_in("pancake:6");
  table.save(model, Method::ranked);
  const std::string whole = table.bytes();
  const TableHeader sound = TableFile(table.path()).header();
  const auto refusal = [&](auto change) -> std::string {
    TableHeader header = sound;
    change(header);
    header.own_checksum = header.expected_checksum();
    table.overwrite(std::string(reinterpret_cast<const char*>(&header), sizeof header) +
                    whole.substr(sizeof header));
    MemoryBudget memory;
    try {
      const puzzles::CaseSolver solver(model, *puzzles::permutation_rules(),
                                       {.table = table.path()}, {memory});
    } catch (const std::exception& error) {
      return error.what();
    }
    return {};
  };
  const auto says = [&](const std::string& message, std::string_view cause) {
    return message.starts_with(table.path().string()) && message.find(cause) != std::string::npos;
  };
  CHECK(refusal([](TableHeader&) {}).empty());
  CHECK(says(refusal([](TableHeader& h) { ++h.version; }), "newer version"));
  CHECK(says(refusal([](TableHeader& h) { ++h.fingerprint; }), "another puzzle"));
  CHECK(says(refusal([](TableHeader& h) { h.layout = FixedText<32>("ranks-9"); }), "ranks-9"));
  CHECK(says(refusal([](TableHeader& h) { h.entries *= 2; }), "contradicts"));
  CHECK(says(refusal([](TableHeader& h) { h.modulus = 0; }), "contradicts"));
}

TEST_CASE("a table that changes while it is open gives right depths or an error", "[table]") {
  const testing::Subject subject("pancake:9");
  const ScratchTable table;
  table.save(subject.model, GENERATE(Method::hashed, Method::tiled), 2, 5);
  const std::string whole = table.bytes();
  MemoryBudget roomy;
  Ball ball(subject.space.graph(), subject.space.seeds(), subject.space.outward(), {roomy});
  run_levels(ball, {.max_depth = 2}, {roomy});
  const auto opened = [&](MemoryBudget& memory) {
    table.overwrite(whole);
    return open_table(table.path(), subject.space, fingerprint(subject.model, subject.model.goal),
                      {memory});
  };
  const auto depths_in = [&](const DepthMap& map) {
    std::vector<std::uint32_t> depths(ball.layer_size(2));
    map.depths_of(ball.layer(2), depths);
    return depths;
  };
  const std::vector<std::uint32_t> right(ball.layer_size(2), 2);

  for (const std::string& bytes : {std::string(whole.size(), '\0'), std::string()}) {
    const auto cause = ContainsSubstring(bytes.empty() ? "truncated while" : "rewritten while");
    const auto read = opened(roomy);
    const auto unread = opened(roomy);
    MemoryBudget tight(150'000);  // holds only some of the blocks
    const auto partly_held = opened(tight);
    CHECK(depths_in(*read) == right);
    CHECK(depths_in(*partly_held) == right);
    table.overwrite(bytes);
    CHECK(depths_in(*read) == right);
    CHECK_THROWS_WITH(depths_in(*unread), cause);
    CHECK_THROWS_WITH(depths_in(*partly_held), cause);
  }
}

TEST_CASE("a partial table that is emptied under its run is never saved", "[table]") {
  struct Emptier : Observer {
    void on_layer(const LayerReport& layer) override {
      if (layer.depth == 4) resize_file(partial, 0);
    }
    std::filesystem::path partial;
  } emptier;
  const testing::Subject subject("pancake:7");
  const testing::ScratchFolder folder;
  MemoryBudget memory;
  SearchRequest request{.method = GENERATE(Method::hashed, Method::tiled)};
  TableWriter writer(folder.path() / "table", "name", subject.space, request, {memory});
  request.recorder = &writer;
  emptier.partial = writer.claim();
  CHECK_THROWS_WITH(explore(subject.space, request, {memory, &emptier}),
                    ContainsSubstring("were lost"));
  CHECK_FALSE(exists(folder.path() / "table"));
}

}  // namespace
}  // namespace strata::detail
