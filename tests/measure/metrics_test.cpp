#include <gtest/gtest.h>

#include <random>

#include "raygauge/files.hpp"
#include "raygauge/flip.hpp"
#include "raygauge/statistics.hpp"
#include "tests/support/shared_data.hpp"

namespace raygauge {
namespace {

using Rounds = std::vector<std::vector<double>>;

TEST(Flip, MatchesNvidiasTool) {
    SKIP_WITHOUT_SHARED_DATA();
    const std::filesystem::path folder = test::sharedData() / "references/flip";
    const FlipReference reference(loadImage8(folder / "reference.png"));
    EXPECT_NEAR(mean(reference.errorOf(loadImage8(folder / "shifted.png"))), 0.130783, 1e-4);
    EXPECT_NEAR(mean(reference.errorOf(loadImage8(folder / "tinted.png"))), 0.202277, 1e-4);
}

TEST(Flip, SpansZeroForEqualsToOneForGreenAgainstBlue) {
    const Image8 green(5, 3, {0, 255, 0, 255});
    const FlipReference reference(green);
    EXPECT_EQ(mean(reference.errorOf(green)), 0.0);
    EXPECT_NEAR(mean(reference.errorOf(Image8(5, 3, {0, 0, 255, 255}))), 1.0, 1e-4);
    EXPECT_THROW(std::ignore = reference.errorOf(Image8(3, 5)), InputError);
}

TEST(Flip, ShowsASmallWrongMirrorThatTheMeanHides) {
    Image reference(200, 100, {0.5F, 0.5F, 0.5F, 0.0F});
    Image wrong = reference;
    EXPECT_FALSE(ImageGrader(reference, 0).grade(wrong).error.reflective);
    for (uint32_t pixel = 0; pixel < 400; ++pixel) {
        reference.at(50 + pixel % 20, 40 + pixel / 20).a = 1.0F;
        wrong.at(50 + pixel % 20, 40 + pixel / 20) = glm::vec4(0.0F);
    }
    const ImageError error = ImageGrader(reference, 0).grade(wrong).error;
    EXPECT_LT(error.mean, 0.04);
    EXPECT_GT(error.p99, 0.8);
    EXPECT_GT(error.reflective, 0.8);
}

TEST(Statistics, InterpolatesPercentiles) {
    const Timing timing = summarize(Rounds{{5, 1, 4, 2, 3}});
    EXPECT_EQ(timing.median, 3);
    EXPECT_DOUBLE_EQ(timing.p95, 4.8);
    EXPECT_DOUBLE_EQ(timing.p99, 4.96);
    EXPECT_EQ(timing.min, 1);
    EXPECT_EQ(timing.max, 5);
    EXPECT_FALSE(timing.confidence);
}

TEST(Statistics, IntervalHoldsTheTrueMedianNineteenTimesInTwenty) {
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a test must repeat
    std::normal_distribution noise(10.0, 1.0);
    for (const size_t count : {2, 3, 5, 6, 10}) {
        int hits = 0;
        for (int run = 0; run < 2000; ++run) {
            Rounds rounds(count);
            for (std::vector<double>& round : rounds) round = {noise(random)};
            const Interval interval = summarize(rounds).confidence.value();
            hits += interval.low <= 10 && 10 <= interval.high ? 1 : 0;
        }
        EXPECT_NEAR(hits / 2000.0, 0.962, 0.028) << count << " rounds";
    }
}

TEST(Statistics, OneDisturbedRoundInTenDoesNotMakeATie) {
    Rounds steady(10, {10.0});
    Rounds slower(10, {11.0});
    steady[3] = {40.0};
    EXPECT_FALSE(tie(summarize(steady), summarize(slower)));
    steady[4] = {40.0};
    EXPECT_TRUE(tie(summarize(steady), summarize(slower)));
}

}  // namespace
}  // namespace raygauge
