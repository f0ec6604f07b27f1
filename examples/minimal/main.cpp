// minimal [SCENE]: adds a lamp to a scene, draws it in two places, and times a technique.
#include <iostream>
#include <raygauge/builtin.hpp>
#include <raygauge/files.hpp>
#include <raygauge/measure.hpp>

int main(int argc, char** argv) try {
    using namespace raygauge;
    Scene scene = argc > 1 ? loadScene(argv[1]) : hallScene();
    const auto lamp = static_cast<uint32_t>(scene.nodes.size());
    scene.nodes.push_back({.name = "lamp", .light = static_cast<uint32_t>(scene.lights.size()), .movable = true});
    scene.lights.push_back({.color = {0.3F, 1.0F, 0.4F}, .intensity = 20.0F});
    const PreparedScene prepared(std::move(scene));

    const Device device;
    const Technique technique{Method::Hybrid, Backend::Compute};
    const Settings settings{.width = 320, .height = 180};
    const auto renderer = device.createRenderer(technique, prepared, settings);
    Pose pose(prepared.scene());
    const View view = defaultView(pose, 16.0 / 9.0);
    for (const auto& [file, x] : {std::pair{"left.png", -2.0}, {"right.png", 2.0}}) {
        pose.place(lamp, {.translation = {x, 2.0, 3.0}});
        saveImage(file, renderer->render(pose, view), prepared.exposure());
    }

    const Trial trial{.technique = technique, .workload = {prepared, settings, {view}}};
    const Outcome outcome = measure(benchOn(device), {&trial, 1}, {.frames = 3, .warmup = 1}).front();
    std::cout << name(technique) << ": " << std::get<Measurement>(outcome).gpuMs.median << " ms\n";
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
