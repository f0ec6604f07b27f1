#include <gtest/gtest.h>

#include "drift.hpp"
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

TEST(Statistics, IntervalHoldsTheTrueMedianNineteenTimesInTwentyThoughTheMachineDrifts) {
    for (const double correlation : {0.0, 0.5, 0.8}) {
        test::Drift drift(correlation, 0.05);
        for (const size_t rounds : {2, 3, 5, 6, 10}) {
            const double coverage = test::shareOf([&] {
                const Interval interval = summarize(drift.rounds(rounds, 10)).confidence.value();
                return interval.low <= 10 && 10 <= interval.high;
            });
            EXPECT_GT(coverage, 0.935) << rounds << " rounds at " << correlation;
            EXPECT_TRUE(correlation < 0.8 || coverage < 0.975) << rounds << " rounds: needlessly wide";
        }
    }
}

TEST(Statistics, NeitherJitterNorAnOrbitHidesDrift) {
    test::Drift jitter(0, 0.05);
    for (const double spread : {0.01, 0.02, 0.05}) {
        test::Drift machine(0.8, spread);
        const double coverage = test::shareOf([&] {
            Rounds rounds = machine.rounds(10, 10);
            for (std::vector<double>& round : rounds) {
                const Rounds frames = jitter.rounds(7, round[0]);
                round.clear();
                for (const double view : {2.0, 1.0, 0.5, 1.0, 1.0, 1.0, 1.0})
                    round.push_back(view * frames[round.size()][0]);
            }
            const Interval interval = summarize(rounds).confidence.value();
            return interval.low <= 10 && 10 <= interval.high;
        });
        EXPECT_GT(coverage, 0.935) << spread;
    }
}

TEST(Statistics, DriftThatTwoTechniquesShareCancelsInTheirRatio) {
    test::Drift machine(0.8, 0.1);
    test::Drift jitter(0, 0.01);
    int told = 0;
    const double coverage = test::shareOf([&] {
        Rounds fast = machine.rounds(10, 10);
        Rounds slow = fast;
        for (std::vector<double>& round : slow) round[0] *= jitter.rounds(1, 1.03)[0][0];
        told += tie(summarize(slow), summarize(fast)) ? 0 : 1;
        const Ratio found = ratio(summarize(slow), summarize(fast));
        return found.low <= 1.03 && 1.03 <= found.high;
    });
    EXPECT_GT(coverage, 0.95);
    EXPECT_GT(told, 1900);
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
