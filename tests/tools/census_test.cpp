#include "tools/render/census.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/markup.hpp"

namespace strata::cli {
namespace {

CensusView four_pancakes() { return {"pancake:4", "ranked", {1, 3, 6, 11, 3}, true, {"2 4 1 3"}}; }

TEST_CASE("a census is a table with bars, a summary and the antipodes") {
  CHECK(census_text(four_pancakes()) == R"(pancake:4 (ranked method)

depth  states  share
    0       1   4.2%  ███▊
    1       3  12.5%  ███████████
    2       6  25.0%  █████████████████████▉
    3      11  45.8%  ████████████████████████████████████████
    4       3  12.5%  ███████████

24 states, at a mean depth of 2.50.
The deepest layer is at depth 4 and holds 3 states.

States at depth 4 (1 of 3):
  2 4 1 3
)");
}

TEST_CASE("a census that stopped early calls no layer the deepest") {
  CensusView view = four_pancakes();
  view.complete = false;
  for (const std::string& output : {census_text(view), census_svg(view)}) {
    CHECK_THAT(output, !ContainsSubstring("deepest"));
    CHECK_THAT(output, ContainsSubstring("24 states within depth 4."));
  }
}

TEST_CASE("a tiny layer beside a huge one still shows") {
  const CensusView view{.layers = {1, 100'000'000'000}};
  CHECK_THAT(census_text(view), ContainsSubstring("1   <0.1%  ▏\n"));
  CHECK_THAT(census_svg(view), !ContainsSubstring("height=\"0.0\""));
  CHECK_THAT(census_svg(view), ContainsSubstring(">100 G<"));
}

TEST_CASE("the census chart has a bar for each layer on both scales") {
  const std::string svg = census_svg(four_pancakes());
  CHECK(svg.starts_with("<svg xmlns=\"http://www.w3.org/2000/svg\""));
  CHECK(testing::occurrences(svg, "<rect") == 1 + 2 * 5);
}

TEST_CASE("the census chart is sound at any size") {
  const auto layers = GENERATE(as<std::size_t>{}, 0, 1, 2, 1260);
  const auto states = GENERATE(as<std::uint64_t>{}, 0, 1, 100'000'000'000);
  const std::string svg = census_svg({.layers = std::vector(layers, states), .complete = true});
  CHECK(testing::is_sound_markup(svg));
  CHECK(testing::occurrences(svg, "<text") < 60);
}

TEST_CASE("a census keeps a user's text as text") {
  const std::string& text = testing::kAwkwardText;
  const CensusView view{text, text, {1}, true, {text}};
  CHECK(testing::has_only_showable_bytes(census_text(view)));
  CHECK(testing::is_sound_markup(census_svg(view)));
  CHECK_THAT(census_svg(view), ContainsSubstring(R"(&lt;b&gt;&amp;\x1b\x00\xff)"));
}

}  // namespace
}  // namespace strata::cli
