#include <gtest/gtest.h>

#include "formats/jpeg.hpp"
#include "imagine/dialect.hpp"
#include "imagine/plan.hpp"
#include "imagine/prompt.hpp"
#include "imagine/reply.hpp"
#include "support/files.hpp"

namespace populace::imagine {
namespace {

using testing::input_error;

TEST(Prompt, AnEmptyConditionLeavesNoStrayComma) {
  for (const auto& [prompt, expected] : std::vector<std::pair<std::string, std::string>>{
           {"{condition}, goblin", "goblin"},
           {"{condition} goblin", "goblin"},
           {"goblin, {condition}", "goblin"},
           {"goblin, {condition}, at night", "goblin, at night"},
           {"a {condition} goblin", "a goblin"},
           {"a goblin {condition}, at night", "a goblin, at night"},
           {"{condition}, {condition}, goblin", "goblin"},
           {"one,,  two", "one,,  two"}}) {
    EXPECT_EQ(fill_prompt(prompt, " \n"), expected) << prompt;
  }
}

TEST(Prompt, IsFilledOnceAndChecked) {
  EXPECT_EQ(fill_prompt("{condition} and {condition}", " {condition}s\n"),
            "{condition}s and {condition}s");
  EXPECT_EQ(fill_prompt("{condition}", std::string(10'000, 'a')).size(), 10'000U);
  EXPECT_CONTAINS(input_error([] { fill_prompt("{condition}!", std::string(10'000, 'a')); }),
                  "10,000 bytes");
  EXPECT_CONTAINS(input_error([] { fill_prompt("caf\xE9", ""); }), "not UTF-8");
}

TEST(Plan, MoreRunsOnlyAddRequests) {
  for (const Variety variety : {Variety::none, Variety::dynamic, Variety::unique}) {
    Settings settings{.prompt = "{condition}", .variety = variety, .runs = 60, .batch_size = 3};
    const Plan fewer = make_plan(settings);
    settings.runs = 90;
    const Plan more = make_plan(settings);
    ASSERT_EQ(fewer.requests.size(), 180U);
    for (std::size_t i = 0; i < fewer.requests.size(); ++i) {
      EXPECT_EQ(body_of(fewer.sampling, fewer.requests[i]),
                body_of(more.sampling, more.requests[i]));
    }
  }
}

TEST(Plan, RefusesCountsThatWrapAround) {
  const Settings settings{.prompt = "a", .runs = 1ULL << 32U, .batch_size = 1ULL << 32U};
  EXPECT_CONTAINS(input_error([&] { make_plan(settings); }), "1 to 100,000 images");
}

TEST(Plan, WarnsOfWhatAServerWouldMisread) {
  const auto warnings = [](const std::string& prompt, Api api, std::uint32_t steps = 100) {
    Settings settings{.prompt = prompt, .sampling = Sampling(api)};
    settings.sampling.steps = steps;
    return ::testing::PrintToString(make_plan(settings).warnings);
  };
  EXPECT_EQ(warnings("{condition}, [a|b]", Api::webui), "{}");
  EXPECT_CONTAINS(warnings("a | b", Api::openai), "negative prompt");
  EXPECT_CONTAINS(warnings("{Condition}, goblin", Api::webui), "sent as it is");
  EXPECT_CONTAINS(warnings("goblin", Api::webui, 101), "100 steps");
}

TEST(Address, IsReadAsPeopleWriteIt) {
  EXPECT_EQ(Address::parse("HTTP://LocalHost:80//").text(), "http://localhost");
  EXPECT_EQ(Address::parse("https://gpu.test/A/b/").text(), "https://gpu.test/A/b");
  EXPECT_EQ(Address::parse("https://gpu.test").port, 443);
  const Address six = Address::parse("http://[::1]:7860");
  EXPECT_EQ(six.host, "::1");
  EXPECT_EQ(six.authority(), "[::1]:7860");
  EXPECT_TRUE(six.is_loopback());
  EXPECT_FALSE(Address::parse("http://127.gpu.test").is_loopback());
  for (const char* url : {"", "http", "gpu:1", "ftp://gpu", "http://", "http://:1", "http://gpu:",
                          "http://gpu:0", "http://gpu:65536", "http://gpu:1x", "http://::1",
                          "http://[gpu]", "http://gpu/a b", "http://gpu/\r\n", "http://gpu?a"}) {
    EXPECT_THROW(Address::parse(url), InputError) << url;
  }
}

TEST(Address, TakesOnlyWholePartsOfARouteAsGiven) {
  const auto route = [](const char* url) { return route_of(Address::parse(url), Api::openai); };
  EXPECT_EQ(route("http://gpu/v1/images"), "/v1/images/generations");
  EXPECT_EQ(route("http://gpu/dev1"), "/dev1/v1/images/generations");
  EXPECT_EQ(route("http://gpu/v"), "/v/v1/images/generations");
}

TEST(Image, NoTruncationPasses) {
  const formats::RgbImage picture{8, 8, std::vector<std::uint8_t>(192, 90)};
  Sampling sampling;
  sampling.width = sampling.height = 8;
  for (const std::string& file : {formats::encode_png(picture), encode_jpeg(picture, 80)}) {
    EXPECT_EQ(check_image(file, sampling).bytes, file);
    for (std::size_t size = 0; size < file.size(); ++size) {
      EXPECT_THROW(check_image(file.substr(0, size), sampling), Failure) << size;
    }
  }
}

TEST(Reply, EveryTruncationIsAFailure) {
  const std::string body =
      R"({"data": [{"b64_json": "data:"}], "detail": [{"loc": [], "msg": 1}]})";
  for (const int status : {200, 422}) {
    for (std::size_t size = 0; size <= body.size(); ++size) {
      EXPECT_THROW(read_reply({status, body.substr(0, size)}, Sampling(Api::openai), 0, "key"),
                   Failure);
    }
  }
}

}  // namespace
}  // namespace populace::imagine
