// A program as it was written against 0.1.0. It must keep compiling and passing as it is, so do not bring it up to
// date. It fills structs in by position, which fails if a field is ever added anywhere but at the end.
#include <iostream>
#include <raygauge/builtin.hpp>
#include <raygauge/edit.hpp>
#include <raygauge/files.hpp>
#include <raygauge/report.hpp>
#include <stdexcept>

using namespace raygauge;

namespace {

void check(bool holds, const char* what) {
    if (!holds) throw std::runtime_error(what);
}

Workload floorUnderALamp() {
    Scene scene{.name = "floor", .materials = {Material{}}, .sky = UniformSky{}};
    scene.meshes = {{"floor", {{.indices = {0, 1, 2}, .positions = {{-5, 0, -5}, {0, 0, 5}, {5, 0, -5}}}}}};
    scene.lights = {{.intensity = 5}};
    scene.nodes = {{.mesh = 0}, {.transform = {{0, 1, 0}}, .light = 0}};
    limitLightRange(scene, 8);
    const Settings settings{24,
                            16,
                            1,
                            4,
                            0.1F,
                            AlphaTest::Exact,
                            LightCulling::Grid,
                            std::nullopt,
                            Updates::Changed,
                            Stage::Compute,
                            GBuffer::Visibility,
                            1,
                            8,
                            16,
                            CubeMapMode::Tuned,
                            Reflections::Rays,
                            DebugView::None};
    const Shot shot{lookAt({0, 3, 6}, {0, 0, 0}), std::nullopt, 0.0, std::nullopt};
    return {PreparedScene(std::move(scene)), settings, shot, 0.0F, {{"made_by", "client"}}};
}

void compareAndDiff(const Bench& bench, const Workload& workload) {
    const std::vector<Technique> techniques{parseTechnique("full-compute"), {Method::Hybrid, Backend::Compute}};
    const Comparison comparison = compare(bench, workload, {techniques, {2, 0, 45.0}, 1e6, true});
    check(comparison.pictures.contains("hybrid-compute-flip.png"), "a picture has another name");
    check(recommended(comparison.report) != nullptr, "nothing is recommended");

    saveComparison("client-out", comparison);
    Report stored = loadReport("client-out/report.json");
    check(stored.results.at(1).label == name(techniques[1]), "a result has another label");
    check(text(stored.run.setting("made_by")) == "client", "a note is lost");
    check(!diff(stored, stored, {0.05, {"device.driver"}}).regressed(), "a report regresses against itself");
    const Report whole = stored;
    stored.results.pop_back();
    check(diff(whole, stored).regressed(), "a lost technique is no regression");

    // A client may overwrite what it has read.
    savePng("client-out/reference.png", loadImage8("client-out/reference.png"));
}

void measureAndSoak(const Bench& bench, const Workload& workload) {
    const ImageGrader grader = renderReference(bench, workload);
    const Trial trial{"exact", referenceTechnique, {workload.scene, exact(workload.settings), workload.shot}, {}};
    const Inspect grade = [&](size_t /*trial*/, const Image& image) { return grader.grade(image).error; };
    const auto measured = std::get<Measurement>(measure(bench, {&trial, 1}, {3, 0}, grade).front());
    check(measured.error.has_value() && measured.error->mean == 0, "the reference differs from itself");
    check(measured.gpuMs.p95 >= measured.gpuMs.median && measured.gpuMs.samples.size() == 3, "a timing is incomplete");

    const Soak result = soak(bench, workload, {{Method::Hybrid, Backend::Compute}, 1, 0.01, "no-sysfs"}, [](auto&) {});
    check(toText(result).find("hybrid-compute ran at") != std::string::npos, "the soak names another technique");
}

}  // namespace

int main() try {
    const Device device(DeviceOptions{"", {Backend::OpenGl}, false, ignoreWarning, {}});
    check(device.whyUnsupported({Method::CubeMap, Backend::OpenGl}).has_value(), "a disabled backend is on offer");
    const Workload workload = floorUnderALamp();
    compareAndDiff(benchOn(device), workload);
    measureAndSoak(benchOn(device), workload);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
