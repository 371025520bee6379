#include "core/document.hpp"

#include <locale>

#include <gtest/gtest.h>

#include "core/field.hpp"
#include "support/files.hpp"

namespace populace {
namespace {

using testing::input_error;

std::string error_of(std::string_view text, Syntax syntax = Syntax::yaml) {
  return input_error([&] { parse_document(text, "f", syntax); });
}

TEST(Document, PositionsCountCharactersInBothSyntaxes) {
  for (const Syntax syntax : {Syntax::yaml, Syntax::json}) {
    const Document document =
        parse_document("\xEF\xBB\xBF{\r\n \"é\\\"\": [1, -2.5e1], \"b\": true}", "f", syntax);
    const Field number = Field(document).get("é\"").items().at(1);
    EXPECT_EQ(number.number(), -25);
    EXPECT_EQ(number.describe("x"), "f:2:13: é\"[1]: x");
    EXPECT_EQ(Field(document).get("b").key_location().column, 22);
    EXPECT_TRUE(Field(document).get("b").boolean());
  }
}

TEST(Document, NumbersAreDecimalAndQuotesMakeText) {
  const Document document =
      parse_document("[010, 1e6, '3', 18446744073709551615, .inf]", "f", Syntax::yaml);
  const std::vector<Field> items = Field(document).items();
  EXPECT_EQ(items[0].whole(0, 100), 10);
  EXPECT_EQ(items[1].whole(0, UINT64_MAX), 1'000'000);
  EXPECT_CONTAINS(input_error([&] { (void)items[2].number(); }), "remove the quotes");
  EXPECT_EQ(items[3].whole(0, UINT64_MAX), UINT64_MAX);
  EXPECT_CONTAINS(input_error([&] { (void)items[4].number(); }), "expected a number");
}

TEST(Document, MergeKeysFillInWhatIsMissing) {
  const Document document =
      parse_document("a: &base {x: 1, y: 2}\nb: {<<: *base, y: 3}\n---\n", "f", Syntax::yaml);
  EXPECT_EQ(Field(document).get("b").get("x").number(), 1);
  EXPECT_EQ(Field(document).get("b").get("y").number(), 3);
}

TEST(Document, WhatTheParsersLetThroughIsRefused) {
  EXPECT_CONTAINS(error_of("a: 1\na: 2"), "f:2:1: repeated key 'a'");
  EXPECT_CONTAINS(error_of(R"({"a": 1, "a": 2})", Syntax::json), "f:1:10: repeated key");
  EXPECT_CONTAINS(error_of("a: \"b\nc: 1\n"), "f:1:4: this quotation is never closed");
  EXPECT_CONTAINS(error_of("a: caf\xE9"), "f:1:7: this is not UTF-8");
  EXPECT_CONTAINS(error_of("a: 1\n---\nb: 2"), "f:3:1: a second document");
  EXPECT_CONTAINS(error_of("a: &x [*x]"), "inside its own anchor");
  EXPECT_CONTAINS(error_of("a:\n\tb: 1\n\tc: 2"), "f:2:1: YAML cannot be indented with tabs");
  EXPECT_CONTAINS(error_of("{\"a\": 1,\n}", Syntax::json), "f:2:1: invalid JSON");
  EXPECT_NE(error_of(","), "no error");
}

TEST(Document, ALoneCarriageReturnEndsALine) {
  const Document document = parse_document("# note\ra: 1\r\nb: 2\r", "f", Syntax::yaml);
  EXPECT_EQ(Field(document).get("b").describe("x"), "f:3:4: b: x");
}

TEST(Document, IsReadAlikeInAProgramWithDecimalCommas) {
  struct German : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
  };
  const std::locale before = std::locale::global({std::locale::classic(), new German});
  Document document;
  EXPECT_NO_THROW(document = parse_document("%YAML 1.2\n---\n1.125", "a.yaml", Syntax::yaml));
  std::locale::global(before);
  EXPECT_EQ(Field(document).number(), 1.125);
}

TEST(Document, SlipsOfPastingAndTypingAreNamed) {
  EXPECT_CONTAINS(error_of("```yaml\na: 1\n```"), "f:1:1: this is a Markdown fence");
  EXPECT_CONTAINS(error_of("a:\u00A01\nb: 2"), "f:1:3: this is a no-break space");
  EXPECT_CONTAINS(error_of("[1,\n]", Syntax::json), "remove the comma");
  EXPECT_CONTAINS(error_of("// note\n[]", Syntax::json), "no comments");
}

TEST(Document, LimitsAreRefused) {
  const std::string deep = std::string(100'000, '[') + std::string(100'000, ']');
  EXPECT_CONTAINS(error_of(deep), "nesting is deeper");
  EXPECT_CONTAINS(error_of(deep, Syntax::json), "nesting is deeper");
  std::string bomb = "- &a [1, 1]\n";
  for (char name = 'b'; name <= 'z'; ++name) {
    const std::string alias = {'*', static_cast<char>(name - 1)};
    bomb.append("- &").append(1, name).append(" [").append(alias).append(", ").append(alias);
    bomb += "]\n";
  }
  EXPECT_CONTAINS(error_of(bomb), "each use of an alias");
}

TEST(Document, EveryTruncationIsReadOrRefusedWithAPosition) {
  const std::string text = R"({"a": [1.5, "é\n\ud83d\ude00", null, {"b": false}], "c": "x"})";
  for (std::size_t size = 1; size < text.size(); ++size) {
    for (const Syntax syntax : {Syntax::yaml, Syntax::json}) {
      EXPECT_CONTAINS(error_of(text.substr(0, size), syntax), "f:1:");
    }
  }
}

TEST(Field, UnknownKeysComeWithTheLikelyFix) {
  const auto error = [](std::string_view text) {
    const Document document = parse_document(text, "f", Syntax::yaml);
    return input_error([&] { Field(document).allow_keys({"count", "spacing"}); });
  };
  EXPECT_EQ(error("count: 1\nspacnig: 2"), "f:2:1: unknown key 'spacnig'; did you mean 'spacing'?");
  EXPECT_CONTAINS(error("colour: 1"), "use one of: count, spacing");
  EXPECT_CONTAINS(error("{count:1}"), "space after the colon");
  EXPECT_CONTAINS(error("{spacing: 0,5}"), "decimal point");
}

}  // namespace
}  // namespace populace
