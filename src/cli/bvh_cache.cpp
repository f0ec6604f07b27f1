#include "cli/bvh_cache.hpp"

#include <fmt/core.h>

#include "base/cache_file.hpp"
#include "base/digest.hpp"
#include "os/os.hpp"
#include "prepare/stages.hpp"
#include "scene/scene_digest.hpp"
#include "wire/codec.hpp"

namespace raygauge::cli {
namespace {

constexpr std::string_view bvhFilePrefix = "bvh-";
constexpr uint64_t mostBvhBytes = uint64_t{512} << 20U;

/// Stands for all that a BVH can depend on. None if this program's own file cannot be read.
std::optional<uint64_t> bvhKeyOf(const PackedScene& packed) {
    const std::string program = readCacheFile(os::ownProgram());
    if (program.empty()) return std::nullopt;
    Digest digest;
    // The order of the triangles is meshoptimizer's, which may be upgraded apart from the program.
    const PackedGeometry& geometry = packed.geometry;
    digest.add(program, digestOf(packed.scene), geometry.origin, geometry.indices, geometry.vertices.positions);
    return digest.value();
}

SceneBvh cachedOrBuiltBvh(const SceneState& state, const std::filesystem::path& folder) {
    const std::optional<uint64_t> key = folder.empty() ? std::nullopt : bvhKeyOf(state.packed());
    if (!key) return buildSceneBvh(state);

    const std::filesystem::path file = folder / fmt::format("{}{:016x}.bin", bvhFilePrefix, *key);
    // A file starts with its key, so that one under another's name counts as damaged.
    if (const std::string stored = readChecksummedFile(file); stored.starts_with(wire::encode(*key))) {
        markUsed(file);
        return wire::decode<std::pair<uint64_t, SceneBvh>>(stored).second;
    }
    SceneBvh bvh = buildSceneBvh(state);
    if (std::string bytes = wire::encode(std::tie(*key, bvh)); bytes.size() < mostBvhBytes) {
        trimCache(folder, {bvhFilePrefix}, mostBvhBytes - bytes.size());
        std::ignore = writeChecksummedFile(file, std::move(bytes));
    }
    return bvh;
}

}  // namespace

PreparedScene prepareWithCachedBvh(Scene scene, const std::filesystem::path& folder, std::launch policy) {
    const std::shared_ptr<PackedScene> packed = packScene(std::move(scene));
    // The task cannot own the scene that owns it. It is the first of the scene's parts to go, and is waited for then.
    // So the state is made here: the pose that it starts from owns the scene for a moment.
    SceneState borrowing({std::shared_ptr<void>(), packed.get()}, {});
    const std::shared_future<SceneBvh> bvh = std::async(policy, cachedOrBuiltBvh, std::move(borrowing), folder);
    packed->buildBvh = [bvh](const SceneState& /*state*/) { return bvh.get(); };
    return PreparedScene::adopt(packed);
}

}  // namespace raygauge::cli
