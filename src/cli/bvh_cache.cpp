#include "cli/bvh_cache.hpp"

#include "base/cache_file.hpp"
#include "base/digest.hpp"
#include "base/keyed_cache.hpp"
#include "os/os.hpp"
#include "prepare/stages.hpp"
#include "scene/scene_digest.hpp"
#include "wire/codec.hpp"

namespace raygauge::cli {
namespace {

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

    const KeyedCache cache(folder, "bvh-", mostBvhBytes);
    if (const std::optional<std::string> stored = cache.load(*key)) return wire::decode<SceneBvh>(*stored);
    SceneBvh bvh = buildSceneBvh(state);
    cache.save(*key, wire::encode(bvh));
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
