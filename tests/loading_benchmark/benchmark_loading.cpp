// benchmark_loading [SCENE...]: how loading scales with the size of a file or, given scenes, what each takes to load.

#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <functional>

#include "pack/packed_scene.hpp"
#include "raygauge/prepared_scene.hpp"
#include "tests/gltf_file/gltf_file.hpp"
#include "tests/support/scratch_folder.hpp"

namespace raygauge::test {
namespace {

namespace fs = std::filesystem;

struct Cost {
    double wallMs = INFINITY;
    double cpuMs = INFINITY;
    double peakMib = INFINITY;
};

double milliseconds(const timeval& time) {
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_usec) / 1e3;
}

/// A process has one peak of memory, so each piece of work gets a process of its own, and this one stays small.
Cost inChildProcess(const std::function<void()>& work) {
    std::fflush(stdout);
    const auto start = std::chrono::steady_clock::now();
    const pid_t child = ::fork();
    if (child == 0) {
        int status = EXIT_SUCCESS;
        try {
            work();
        } catch (const std::exception& error) {
            fmt::print(stderr, "{}\n", error.what());
            status = EXIT_FAILURE;
        }
        std::fflush(stdout);
        std::_Exit(status);
    }
    int status = 0;
    rusage usage{};
    if (child < 0 || ::wait4(child, &status, 0, &usage) != child || status != 0) throw Error("a step failed");
    return {.wallMs = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count(),
            .cpuMs = milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime),
            .peakMib = static_cast<double>(usage.ru_maxrss) / 1024};
}

/// The least of five runs, since other programs only ever add to a time.
Cost reportLoading(const fs::path& file) {
    Cost least;
    for (int run = 0; run < 5; ++run) {
        const Cost cost = inChildProcess([&] { std::ignore = loadScene(file); });
        least = {std::min(least.wallMs, cost.wallMs), std::min(least.cpuMs, cost.cpuMs),
                 std::min(least.peakMib, cost.peakMib)};
    }
    fmt::print("{:<32}{:>10.0f}{:>10.0f}{:>10.1f}\n", file.filename().string(), least.wallMs, least.cpuMs,
               least.peakMib);
    return least;
}

/// Rolling ground, as an indexed mesh.
struct Terrain {
    static constexpr uint32_t columns = 50;

    std::vector<float> positions;
    std::vector<uint32_t> indices;

    explicit Terrain(uint32_t triangles) {
        const uint32_t rows = triangles / (2 * columns);
        for (uint32_t vertex = 0; vertex < (rows + 1) * (columns + 1); ++vertex) {
            const uint32_t row = vertex / (columns + 1);
            const uint32_t column = vertex % (columns + 1);
            const glm::vec2 place = glm::vec2(column, row) / 10.0F;
            positions.insert(positions.end(), {place.x, std::sin(place.x) * std::cos(place.y), place.y});
            if (row == rows || column == columns) continue;
            const uint32_t below = vertex + columns + 1;
            indices.insert(indices.end(), {vertex, below, vertex + 1, vertex + 1, below, below + 1});
        }
    }

    [[nodiscard]] GltfFile gltf() const {
        GltfFile file;
        file.attribute("POSITION") = file.addFloats("VEC3", positions);
        file.primitive()["indices"] = file.addAccessor(bytesOf(indices), 5125, "SCALAR");
        return file;
    }

    [[nodiscard]] std::string obj() const {
        std::string text;
        for (size_t i = 0; i < positions.size(); i += 3)
            text += fmt::format("v {:.5f} {:.5f} {:.5f}\n", positions[i], positions[i + 1], positions[i + 2]);
        for (size_t i = 0; i < indices.size(); i += 3)
            text += fmt::format("f {} {} {}\n", indices[i] + 1, indices[i + 1] + 1, indices[i + 2] + 1);
        return text;
    }
};

bool scalesLinearly(const ScratchFolder& folder, std::string_view format) {
    constexpr double allowedGrowth = 12.0;
    const auto costOf = [&](uint32_t triangles) {
        const fs::path file = folder / fmt::format("{}-triangles.{}", triangles, format);
        inChildProcess([&] {
            const Terrain terrain(triangles);
            saveFile(file, format == "obj" ? terrain.obj() : terrain.gltf().glb());
        });
        return reportLoading(file);
    };
    const Cost small = costOf(500'000);
    const Cost large = costOf(5'000'000);
    const Cost growth{large.wallMs / small.wallMs, large.cpuMs / small.cpuMs, large.peakMib / small.peakMib};
    fmt::print("{:<32}{:>9.1f}x{:>9.1f}x{:>9.1f}x\n", "  growth", growth.wallMs, growth.cpuMs, growth.peakMib);
    return std::max(growth.cpuMs, growth.peakMib) <= allowedGrowth;
}

/// The instances are nodes that share a mesh, as most exporters write them.
void requireInstancesToShare(const ScratchFolder& folder) {
    constexpr uint32_t instances = 100'000;
    constexpr uint32_t triangles = 1'000;
    const fs::path file = folder / fmt::format("{}-instances.glb", instances);
    inChildProcess([&] {
        GltfFile gltf = Terrain(triangles).gltf();
        for (uint32_t node = 0; node < instances; ++node) {
            gltf.json["nodes"][node] = {{"mesh", 0}, {"translation", {node % 200 * 6, 0, node / 200 * 2}}};
            gltf.json["scenes"][0]["nodes"][node] = node;
        }
        saveFile(file, gltf.glb());
    });
    reportLoading(file);
    inChildProcess([&] {
        const PreparedScene prepared(loadScene(file));
        const size_t stored = prepared.packed()->geometry.indices.size() / 3;
        fmt::print("  {} triangles are drawn; {} are stored for the GPU\n", triangleCount(prepared.scene()), stored);
        if (stored != triangles) throw Error("the mesh is stored more than once");
    });
}

void run(std::span<char*> scenes) {
    fmt::print("{:<32}{:>10}{:>10}{:>10}\n", "file", "wall ms", "CPU ms", "peak MiB");
    for (const char* scene : scenes) reportLoading(scene);
    if (!scenes.empty()) return;

    const ScratchFolder folder;
    const bool gltfScales = scalesLinearly(folder, "glb");
    const bool objScales = scalesLinearly(folder, "obj");
    requireInstancesToShare(folder);
    if (!gltfScales || !objScales) throw Error("ten times the triangles took over twelve times the CPU time or memory");
}

}  // namespace
}  // namespace raygauge::test

int main(int count, char** arguments) try {
    raygauge::test::run({arguments + 1, arguments + count});
    return EXIT_SUCCESS;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return EXIT_FAILURE;
}
