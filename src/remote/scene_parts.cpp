#include "remote/scene_parts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "pack/scene_bvh.hpp"
#include "pack/scene_state.hpp"
#include "render/embedded_shaders.hpp"
#include "wire/codec.hpp"

namespace raygauge::remote {
namespace {

template <typename Value>
Part partOf(std::string name, const Value& value) {
    wire::Writer writer;
    writer.write(value);
    writer.seams.push_back(writer.bytes.size());
    std::ranges::sort(writer.seams);

    Part part{std::move(name), std::move(writer.bytes)};
    size_t start = 0;
    for (const size_t seam : writer.seams) {
        while (start < seam) {
            const auto size = static_cast<uint32_t>(std::min<size_t>(seam - start, wire::largestPiece));
            part.manifest.push_back({wire::contentHash(std::string_view(part.bytes).substr(start, size)), size});
            part.starts.push_back(std::exchange(start, start + size));
        }
    }
    return part;
}

wire::NamedShaders namedShaders() {
    wire::NamedShaders shaders;
    for (const auto& [name, code] : embeddedShaders())
        shaders.emplace_back(name, std::vector(code.begin(), code.end()));
    return shaders;
}

wire::CompressedChains compressedChainsOf(const PackedScene& packed) {
    wire::CompressedChains chains;
    for (const MipChain& chain : packed.materials.chains) {
        std::optional<wire::CompressedChain>& described = chains.emplace_back();
        if (!chain.compressed) continue;
        const std::span formats = chain.compressed->blockFormats();
        described = {{formats.begin(), formats.end()}, chain.compressed->channels(), chain.compressed->levelCount()};
    }
    return chains;
}

}  // namespace

wire::SceneId SceneParts::idOf(const PreparedScene& scene) {
    auto found = std::ranges::find(scenes_, scene.packed(), &std::weak_ptr<const PackedScene>::lock);
    if (found == scenes_.end()) found = scenes_.insert(found, scene.packed());
    return static_cast<wire::SceneId>(found - scenes_.begin());
}

std::vector<wire::SceneId> SceneParts::inUse() const {
    std::vector<wire::SceneId> ids;
    for (wire::SceneId id = 0; id < scenes_.size(); ++id) {
        if (!scenes_[id].expired()) ids.push_back(id);
    }
    return ids;
}

Part SceneParts::make(const wire::WantPart& want) const {
    using Kind = wire::WantPart::Kind;
    if (want.kind == Kind::Shaders) return partOf("the shaders", namedShaders());
    const auto packed = want.scene < scenes_.size() ? scenes_[want.scene].lock() : nullptr;
    wire::expect(packed != nullptr, "there is no such scene");
    if (want.kind == Kind::Scene) {
        const wire::CompressedChains compressed = compressedChainsOf(*packed);
        return partOf("the scene", std::tie(*packed, compressed));
    }
    if (want.kind == Kind::Bvh) return partOf("the BVH", packed->buildBvh(SceneState(packed, {})));
    if (want.kind == Kind::LevelsOfDetail) return partOf("the levels of detail", packed->levelsOfDetail.get());

    const std::vector<MipChain>& chains = packed->materials.chains;
    wire::expect(want.chain < chains.size() && chains[want.chain].compressed, "there is no such texture");
    const CompressedImage& image = *chains[want.chain].compressed;
    wire::expect(want.format == TexelFormat::Rgba8 || std::ranges::count(image.blockFormats(), want.format) > 0,
                 "the texture has no such format");
    return partOf(fmt::format("texture {} of {}", want.chain + 1, chains.size()), image.transcode(want.format));
}

}  // namespace raygauge::remote
