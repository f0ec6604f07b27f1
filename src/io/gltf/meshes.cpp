#include "base/parallel.hpp"
#include "io/gltf/stages.hpp"
#include "scene/validate.hpp"

namespace raygauge::gltf {
namespace {

struct Job {
    Element mesh;  // as in the file
    size_t primitive = 0;
    MaterialReader::Converted material;
    Primitive result;
};

std::vector<bool> shownMeshes(const tinygltf::Model& model, const Hierarchy& hierarchy) {
    std::vector<bool> shown(model.meshes.size());
    for (const Hierarchy::Entry& entry : hierarchy.entries) {
        const int mesh = model.nodes[entry.source].mesh;
        if (entry.showsMeshAndLight() && mesh >= 0) shown[static_cast<size_t>(mesh)] = true;
    }
    return shown;
}

/// One for each primitive with triangles. Checks their declared sizes against the limits.
std::vector<Job> planJobs(const tinygltf::Model& model, const std::vector<bool>& shown, MaterialReader& materials,
                          const Warn& warn) {
    std::vector<Job> jobs;
    DeclaredSize total;
    size_t skipped = 0;
    for (size_t index = 0; index < shown.size(); ++index) {
        if (!shown[index]) continue;
        const Element mesh{"meshes", index, model.meshes[index].name};
        for (size_t number = 0; const tinygltf::Primitive& primitive : model.meshes[index].primitives) {
            const DeclaredSize size = declaredSize(model, primitive);
            within(mesh, [&] {
                requireAtMost(primitive.targets.size(), limits::morphTargets, "morph targets");
                requireAtMost(total.triangles += size.triangles, limits::triangles, "triangles");
                requireAtMost(total.vertices += size.vertices, limits::vertices, "vertices");
            });
            if (size.triangles > 0) jobs.push_back({mesh, number, materials.get(primitive.material)});
            if (primitive.mode < TINYGLTF_MODE_TRIANGLES) ++skipped;
            ++number;
        }
    }
    if (skipped > 0) warn(fmt::format("points and lines are not drawn; primitives skipped: {}", skipped));
    return jobs;
}

/// Exporters omit the morph targets of a primitive that none of them moves.
void equalizeTargets(Mesh& mesh) {
    size_t targets = 0;
    for (const Primitive& primitive : mesh.primitives) targets = std::max(targets, primitive.targets.size());
    for (Primitive& primitive : mesh.primitives) primitive.targets.resize(targets);
}

}  // namespace

MeshIndices readMeshes(Storage& storage, const Hierarchy& hierarchy, MaterialReader& materials, const Warn& warn,
                       Scene& scene) {
    const tinygltf::Model& model = storage.model();
    std::vector<Job> jobs = planJobs(model, shownMeshes(model, hierarchy), materials, warn);
    parallelFor(jobs.size(), [&](size_t index) {
        Job& job = jobs[index];
        const tinygltf::Primitive& source = model.meshes[job.mesh.index].primitives[job.primitive];
        const auto place = [&] { return fmt::format("{}: primitives[{}]", job.mesh(), job.primitive); };
        job.result = within(place, [&] { return readPrimitive(storage, source, job.material.uvSets); });
        job.result.material = job.material.index;
    });

    MeshIndices indices(model.meshes.size());
    for (Job& job : jobs) {
        if (!indices[job.mesh.index]) {
            indices[job.mesh.index] = static_cast<uint32_t>(scene.meshes.size());
            scene.meshes.push_back({.name = std::string(job.mesh.name)});
        }
        scene.meshes.back().primitives.push_back(std::move(job.result));
    }
    for (Mesh& mesh : scene.meshes) equalizeTargets(mesh);
    return indices;
}

}  // namespace raygauge::gltf
