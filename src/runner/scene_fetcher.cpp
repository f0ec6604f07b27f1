#include "runner/scene_fetcher.hpp"

#include <algorithm>

#include "pack/packed_scene.hpp"
#include "pack/pass_times.hpp"
#include "pack/scene_bvh.hpp"

namespace raygauge::runner {
namespace {

using wire::expect;
using PartKind = wire::WantPart::Kind;

/// The desk has the transcoder, and runs it for the format that this GPU prefers.
class FetchedImage final : public CompressedImage {
public:
    FetchedImage(SceneFetcher& fetcher, wire::WantPart part, wire::CompressedChain chain)
        : fetcher_(fetcher), part_(part), chain_(std::move(chain)) {}

    [[nodiscard]] std::span<const TexelFormat> blockFormats() const override { return chain_.blockFormats; }
    [[nodiscard]] Channels channels() const override { return chain_.channels; }
    [[nodiscard]] uint32_t levelCount() const override { return chain_.levelCount; }
    /// Nothing edits a scene once it is packed.
    [[nodiscard]] bool matches(const Image8& /*image*/) const override { return true; }

    [[nodiscard]] std::vector<std::vector<std::byte>> transcode(TexelFormat format) const override {
        wire::WantPart part = part_;
        part.format = format;
        auto levels = wire::decode<std::vector<std::vector<std::byte>>>(fetcher_.fetch(part));
        expect(levels.size() == levelCount(), "a texture lacks levels");
        return levels;
    }

private:
    SceneFetcher& fetcher_;
    wire::WantPart part_;
    wire::CompressedChain chain_;
};

bool fits(Range range, size_t size) {
    return uint64_t{range.first} + range.count <= size;
}

/// That each list of a packed scene refers only to what the others hold.
void checkReferences(const PackedScene& packed) {
    using std::ranges::all_of;
    const Scene& scene = packed.scene;
    const PackedGeometry& geometry = packed.geometry;
    const PackedMaterials& materials = packed.materials;
    const size_t vertices = geometry.vertices.positions.size();
    const size_t triangles = geometry.indices.size() / 3;
    const auto isSoundMesh = [&](const PackedMesh& mesh) {
        return fits(mesh.vertices, vertices) && fits(mesh.triangles, triangles) &&
               fits(mesh.chunks, geometry.chunks.size()) && fits(mesh.instances, geometry.instances.size()) &&
               (!mesh.deforms || mesh.rest < geometry.restMeshes.size());
    };
    const auto isSoundChunk = [&](const Chunk& chunk) {
        return fits(chunk.triangles, triangles) && chunk.material < scene.materials.size();
    };
    const auto isSoundInstance = [&](const PackedInstance& instance) {
        return instance.mesh < geometry.meshes.size() && instance.node < scene.nodes.size();
    };
    expect(all_of(geometry.indices, [&](uint32_t index) { return index < vertices; }) &&
               all_of(geometry.meshes, isSoundMesh) && all_of(geometry.chunks, isSoundChunk) &&
               !geometry.instances.empty() && all_of(geometry.instances, isSoundInstance),
           "the scene's geometry refers to what it lacks");
    expect(all_of(materials.chains, [&](const MipChain& chain) { return chain.image < scene.images.size(); }) &&
               all_of(materials.textures, [&](auto& texture) { return texture.chain < materials.chains.size(); }),
           "the scene's materials refer to images that it lacks");
}

}  // namespace

std::string SceneFetcher::fetch(const wire::WantPart& part) {
    const std::scoped_lock lock(mutex_);
    const Stopwatch stopwatch;
    desk_.send(part);
    const auto manifest = desk_.receive<wire::Manifest>();

    std::vector<size_t> starts{0};
    for (const wire::PieceName& name : manifest) starts.push_back(starts.back() + name.size);
    std::string bytes(starts.back(), '\0');
    wire::WantPieces missing;
    uint64_t missingBytes = 0;
    for (uint32_t place = 0; place < manifest.size(); ++place) {
        if (const std::optional<std::string> kept = store_.load(manifest[place])) {
            kept->copy(&bytes[starts[place]], kept->size());
        } else {
            missing.places.push_back(place);
            missingBytes += manifest[place].size;
        }
    }

    if (missingBytes > 0) store_.makeRoom(missingBytes);
    desk_.send(missing);
    for (const uint32_t place : missing.places) {
        const std::string piece = desk_.receive<wire::Piece>().bytes;
        const wire::PieceName& name = manifest[place];
        expect(piece.size() == name.size && wire::contentHash(piece) == name.hash, "a piece is not the one asked for");
        piece.copy(&bytes[starts[place]], piece.size());
        store_.save(name, piece);
    }
    spentMs_ += stopwatch.milliseconds();
    return bytes;
}

PreparedScene SceneFetcher::fetchScene(wire::SceneId scene) {
    const auto packed = std::make_shared<PackedScene>();
    const std::string bytes = fetch({scene, PartKind::Scene});
    wire::Reader reader(bytes);
    reader.read(*packed);
    auto compressed = reader.next<wire::CompressedChains>();
    reader.finish();
    validate(packed->scene);
    checkReferences(*packed);

    std::vector<MipChain>& chains = packed->materials.chains;
    expect(compressed.size() == chains.size(), "the scene's textures do not match their list");
    for (uint32_t chain = 0; chain < chains.size(); ++chain) {
        if (!compressed[chain]) continue;
        chains[chain].compressed = std::make_shared<FetchedImage>(
            *this, wire::WantPart{scene, PartKind::Texture, chain}, *std::move(compressed[chain]));
    }
    packed->scene.shared = std::shared_ptr<const Scene>(packed, &packed->scene);
    packed->levelsOfDetail = std::async(std::launch::deferred, [this, scene] {
        return wire::decode<LevelsOfDetail>(fetch({scene, PartKind::LevelsOfDetail}));
    });
    packed->buildBvh = [this, scene](const SceneState& /*state*/) {
        return wire::decode<SceneBvh>(fetch({scene, PartKind::Bvh}));
    };
    return PreparedScene::adopt(packed);
}

}  // namespace raygauge::runner
