// A technique that fails, a device that is lost, and one that is hot.
#include "compare_fixture.hpp"
#include "measure/heat.hpp"
#include "measure/reference_race.hpp"
#include "raygauge/report.hpp"
#include "raygauge/views.hpp"
#include "tests/support/scratch_folder.hpp"
#include "timing/thermometer.hpp"

namespace raygauge::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

struct Faults : Compare {
    /// Counts the frames of `technique`, and calls `fail` in the one with this number.
    void failIn(Technique technique, int frame, const std::function<void()>& fail) {
        gpu.cost = [=, drawn = 0](const FakeGpu::Frame& each) mutable {
            if (each.technique == technique && ++drawn >= frame) fail();
            return FrameResult{4.0, 1.0};
        };
    }

    static std::vector<uint64_t> frameCounts(const Report& report) {
        std::vector<uint64_t> counts(report.results.size());
        std::ranges::transform(report.results, counts.begin(), [](auto& result) { return result.frameMs.count; });
        return counts;
    }
};

TEST_F(Faults, ATechniqueThatFailsInAnyFrameCostsOnlyItself) {
    for (const bool takesDevice : {false, true}) {
        for (const int frame : {1, 2, 4, 20}) {
            SCOPED_TRACE(testing::Message() << "frame " << frame << (takesDevice ? ", with the device" : ""));
            failIn(hybrid, frame, [=] { takesDevice ? throw DeviceLostError("broke") : throw DeviceError("broke"); });
            const Report report = run({full, hybrid, shadowMap}, {.frames = 20, .warmup = 2});
            EXPECT_THAT(frameCounts(report), ElementsAre(20, 20));
            ASSERT_EQ(report.skipped.size(), 1);
            EXPECT_EQ(report.skipped[0].label + " " + report.skipped[0].reason, "hybrid-query broke");
            EXPECT_THAT(report.run.warnings, testing::IsEmpty());
        }
    }
}

TEST_F(Faults, ADeviceThatNeverComesBackKeepsTheFinishedRounds) {
    bool lost = false;
    bench.interrupted = [&] { return lost; };
    // Three untimed frames, and then four to a round: this is the second frame of its third round.
    failIn(hybrid, 13, [&] {
        lost = true;
        throw DeviceLostError("unplugged");
    });
    const Report report = run({full, hybrid});
    EXPECT_THAT(frameCounts(report), ElementsAre(6, 4));
    EXPECT_TRUE(report.run.interrupted);
}

TEST_F(Faults, ADeviceThatIsLostBetweenViewsKeepsTheFinishedOne) {
    bool lost = false;
    bench.interrupted = [&] { return lost; };
    gpu.cost = [&](const FakeGpu::Frame& frame) {
        lost = lost || frame.view.worldFromCamera[3].x > 0;
        return lost ? throw DeviceLostError("unplugged") : FrameResult{4.0, 1.0};
    };
    const std::vector<NamedShot> shots{{"first", workload.shot}, {"second", {lookAt({5, 3, 10}, {0, 0, 0})}}};
    const Report report = compareViews(bench, workload, shots, {{full}, {.frames = 20, .warmup = 0}}).report;
    EXPECT_THAT(frameCounts(report), ElementsAre(20));
    EXPECT_EQ(report.views.size(), 1);
}

TEST_F(Faults, ASoakThatFailsSavesWhyItEnds) {
    failIn(referenceTechnique, 300, [] { throw DeviceError("broke"); });  // a loop has 250 frames
    Soak saved;
    const SoakOptions options{.technique = referenceTechnique, .loops = 3, .loopSeconds = 1};
    EXPECT_THROW(std::ignore = soak(bench, workload, options, [&](const Soak& soFar) { saved = soFar; }), DeviceError);
    EXPECT_EQ(saved.loops.size(), 1);
    EXPECT_TRUE(saved.run.interrupted);
    EXPECT_THAT(saved.run.warnings, Contains("Loop 2 failed: broke"));
}

/// The GPU fails at full ray tracing, and so at either reference.
struct FailedReference : Faults {
    FakeGpu desk;

    FailedReference() {
        gpu.cost = [](const FakeGpu::Frame& frame) {
            return frame.technique.method == Method::Full ? throw DeviceLostError("broke") : FrameResult{4.0, 1.0};
        };
        desk.paint = [](auto& frame) { return Image(frame.settings.width, frame.settings.height, glm::vec4(0.1F)); };
    }

    void offerTheDesk() {
        bench.openFallback = [this] {
            Bench fallback = desk.bench();
            fallback.device.name = "Desk 1";
            return fallback;
        };
    }
};

TEST_F(FailedReference, LeavesTheTimes) {
    const Report report = run({full, hybrid});
    EXPECT_THAT(frameCounts(report), ElementsAre(20));
    EXPECT_FALSE(report.results.at(0).error || report.run.reference);
    EXPECT_THAT(report.run.warnings, ElementsAre("No error is measured, since the reference failed: broke"));
}

TEST_F(FailedReference, IsDrawnAtTheDesk) {
    offerTheDesk();
    for (const ReferenceKind kind : {ReferenceKind::Sharp, ReferenceKind::Soft}) {
        workload.reference = {.kind = kind, .samples = 4};
        const Report report = run({hybrid});
        EXPECT_EQ(report.run.reference.value().device, "Desk 1");
        EXPECT_GT(report.results.at(0).error.value().mean, 0.5);  // the two paint different pictures
        EXPECT_THAT(report.run.warnings, ElementsAre(HasSubstr("since the target failed to: broke")));
    }
}

TEST_F(FailedReference, NamesBothCausesIfTheDeskFailsToo) {
    offerTheDesk();
    desk.mostRenderers = 0;
    EXPECT_THAT(run({hybrid}).run.warnings, ElementsAre(HasSubstr("broke; and on this machine: out of memory")));
}

TEST_F(FailedReference, FromTheDeskIsNotTakenForTheTargetsOwnPicture) {
    offerTheDesk();
    gpu.cost = [drawn = 0](auto&) mutable { return ++drawn == 1 ? throw DeviceError("broke") : FrameResult{4.0, 1.0}; };
    EXPECT_FALSE(run({full}).results.at(0).isReference);
    EXPECT_TRUE(run({full}).results.at(0).isReference);
}

TEST_F(FailedReference, InOneViewLeavesTheErrorsOfTheOther) {
    gpu.cost = [](const FakeGpu::Frame& frame) {
        const bool fails = frame.technique == referenceTechnique && frame.view.worldFromCamera[3].x == 0;
        return fails ? throw DeviceError("broke") : FrameResult{4.0, 1.0};
    };
    const std::vector<NamedShot> shots{{"first", workload.shot}, {"second", {lookAt({5, 3, 10}, {0, 0, 0})}}};
    for (const size_t failed : {0, 1}) {
        const std::array ordered{shots[failed], shots[1 - failed]};
        const ScratchFolder folder;
        saveComparison(folder.path(), compareViews(bench, workload, ordered, {{hybrid}, {.frames = 20, .warmup = 0}}));
        const Result result = loadReport(folder.path() / "report.json").results.at(0);
        EXPECT_FALSE(result.error || result.views.at(failed).error);
        EXPECT_TRUE(result.views.at(1 - failed).error);
    }
}

struct Heat : Compare {
    /// Every second of waiting takes 0.05 off the headroom.
    void startAt(double start, double limitSeconds) {
        headroom = start;
        bench.readThermal = [this] { return ThermalState{50.0, headroom, headroom >= 1}; };
        waitWhenHot(bench, limitSeconds, [this] {
            gpu.nowMs += 1000;
            headroom -= 0.05;
            ++pauses;
        });
    }

    double headroom = 0.0;
    int pauses = 0;
};

TEST_F(Heat, IsWaitedOutOffTheClock) {
    startAt(1.02, 300);
    const Report report = run({full, hybrid});
    EXPECT_EQ(pauses, 5);  // until it is under 0.8
    EXPECT_DOUBLE_EQ(bench.clockMs(), gpu.nowMs - 5000);
    EXPECT_THAT(report.run.warnings, testing::IsEmpty());
    ASSERT_EQ(report.results[1].thermal.size(), 10);
    EXPECT_NEAR(report.results[1].thermal[0].headroom.value(), 0.77, 1e-9);
    EXPECT_DOUBLE_EQ(report.results[0].frameMs.max, 4);
}

TEST_F(Heat, IsNotWaitedForWhileItIsMild) {
    startAt(0.85, 300);
    run({full});
    EXPECT_EQ(pauses, 0);
}

TEST_F(Heat, ThatOutlastsTheLimitGivesOneWarning) {
    startAt(2, 3);
    EXPECT_THAT(run({full, hybrid}).run.warnings, ElementsAre(HasSubstr("throttled")));
    EXPECT_EQ(pauses, 3);
}

TEST_F(Heat, ChargingIsWarnedOfOnAPhoneAndNotAtTheDesk) {
    bench.readThermal = [] { return ThermalState{.charging = true}; };
    EXPECT_THAT(run({full}).run.warnings, testing::IsEmpty());
    bench.device.tileBased = true;
    EXPECT_THAT(run({full}).run.warnings, ElementsAre(HasSubstr("charging")));
}

TEST_F(Heat, IsReadFromThermometersAndTheClockFromTheGpu) {
    const ScratchFolder sysfs;
    const auto addZone = [&](const std::string& zone, const char* type, const char* value) {
        sysfs.write("class/thermal/thermal_zone" + zone + "/type", type);
        sysfs.write("class/thermal/thermal_zone" + zone + "/temp", value);
    };
    addZone("0", "cpu-1-0", "71000");
    addZone("1", "soc", "98000");
    addZone("2", "pm8150b-vbat-lvl0", "4100000");
    sysfs.write("class/thermal/cooling_device0/type", "pwm-fan");
    sysfs.write("class/thermal/cooling_device0/cur_state", "3");
    ThermalState state = Thermometer(sysfs.path()).read();
    EXPECT_EQ(state.temperature, 71.0);
    EXPECT_FALSE(state.throttled || state.charging || state.headroom);

    addZone("3", "gpuss-0", "64000");
    sysfs.write("class/thermal/cooling_device1/type", "devfreq-3d00000.gpu");
    sysfs.write("class/thermal/cooling_device1/cur_state", "2");
    state = Thermometer(sysfs.path()).read();
    EXPECT_EQ(state.temperature, 64.0);
    EXPECT_TRUE(state.throttled);

    sysfs.write("devices/system/cpu/cpufreq/policy0/scaling_cur_freq", "3200000");
    sysfs.write("class/devfreq/0.qcom,gpubw/cur_freq", "7000000000");
    sysfs.write("class/devfreq/3d00000.gpu/cur_freq", "585000000");
    const std::string text =
        toText(soak(bench, workload, {.loops = 1, .loopSeconds = 1, .sysfs = sysfs.path()}, [](const Soak&) {}));
    EXPECT_THAT(text, testing::AllOf(HasSubstr("GPU MHz"), HasSubstr("585.0"), testing::Not(HasSubstr("3200"))));
}

TEST_F(Compare, LeavesTheSoftReferenceToTheFasterBench) {
    FakeGpu desk;
    Bench deskBench = desk.bench();
    deskBench.device.name = "Desk 1";
    for (const double ms : {8.0, 2.0}) {
        desk.cost = [=](auto&) { return FrameResult{ms, 1.0}; };
        EXPECT_EQ(drawsReferenceFaster(deskBench, bench, workload), ms < 4);
    }

    const auto isSoft = [](const FakeGpu::Frame& frame) { return frame.settings.soft; };
    gpu.frames.clear();
    desk.frames.clear();
    bench.referenceBench = std::make_shared<Bench>(deskBench);
    workload.reference = {.kind = ReferenceKind::Soft, .samples = 4};
    EXPECT_EQ(run({full}).run.reference.value().device, "Desk 1");
    EXPECT_EQ(std::ranges::count_if(desk.frames, isSoft), 4);
    EXPECT_EQ(desk.frames.size(), 4);
    EXPECT_EQ(std::ranges::count_if(gpu.frames, isSoft), 0);
}

}  // namespace
}  // namespace raygauge::test
