#include "pack/forward_list.hpp"

#include <algorithm>

#include "raygauge/limits.hpp"

namespace raygauge {
namespace {

static_assert(limits::instances < 1U << shader::drawFaceShift);

constexpr size_t sides = 3;
constexpr float occluderPixelsPerTriangle = 32.0F;

bool has(const shader::Material& material, uint32_t anyOfFlags) {
    return (material.flags & anyOfFlags) != 0;
}

CulledSide opposite(CulledSide side) {
    if (side == CulledSide::None) return side;
    return side == CulledSide::Back ? CulledSide::Front : CulledSide::Back;
}

}  // namespace

/// What is drawn into the depth buffer before it is shaded.
enum class Prepass : uint8_t { None, Occluders, Everything };

struct ForwardList::Viewpoint {
    glm::vec3 eye{0.0F};
    std::optional<glm::vec3> parallelTo;  // an orthographic camera's axis
    float pixelSize = 0.0F;               // a metre ahead
    Surfaces surfaces = Surfaces::All;
    Prepass prepass = Prepass::Occluders;
    bool cutOuts = true;
    uint32_t probe = ForwardDraw::none;
    uint32_t face = 0;

    [[nodiscard]] float distanceTo(const Box& box) const {
        return parallelTo ? glm::dot(box.center() - eye, *parallelTo) : glm::distance(box.center(), eye);
    }
};

ForwardList::ForwardList(const SceneState& state, const ProbePlan* plan, uint32_t shaderFeatures, float lodError)
    : state_(state), plan_(plan), features_(shaderFeatures), lodError_(lodError) {
    for (size_t i = 0; i < batchCount; ++i)
        batches_[i] = {static_cast<Layer>(i / sides), static_cast<CulledSide>(i % sides)};
}

void ForwardList::collectCamera(const shader::Frame& frame, Surfaces surfaces, const std::optional<Frustum>& frustum) {
    clear();
    views_ = {{frame.clipFromWorld, frustum.value_or(Frustum(frame.clipFromWorld)), frame.size, lodError_}};
    if (features_ >> shader::debugViewShift == shader::debugCubeFaces) return;  // the sky's shader draws them
    addVisible({.eye = frame.eye,
                .parallelTo = frame.orthographic != 0 ? std::optional(frame.forward) : std::nullopt,
                .pixelSize = glm::length(frame.right),
                .surfaces = surfaces,
                // A hidden fragment would trace its rays in vain.
                .prepass = (features_ & shader::featureRays) != 0 ? Prepass::Everything : Prepass::Occluders,
                .cutOuts = (features_ & shader::featurePrimaryCutOuts) != 0});
    sort();
}

void ForwardList::collectProbe(uint32_t probe, std::optional<uint32_t> onlyFace) {
    clear();
    Viewpoint viewpoint{.eye = plan_->probes()[probe].center,
                        .pixelSize = plan_->set().texelSize,
                        .prepass = plan_->mode() == CubeMapMode::Classic ? Prepass::None : Prepass::Occluders,
                        .cutOuts = (features_ & shader::featureCutOuts) != 0,
                        .probe = probe};
    const bool tuned = plan_->mode() == CubeMapMode::Tuned;
    views_.clear();
    for (uint32_t face = 0; face < shader::probeFaces; ++face) {
        views_.push_back({plan_->clipFromWorld(probe, face),
                          tuned ? plan_->frustum(probe, face) : Frustum::everything(), glm::uvec2(plan_->faceSize()),
                          lodError_});
    }
    const uint32_t faces = onlyFace ? 1U << *onlyFace : plan_->probes()[probe].staleFaces;
    for (viewpoint.face = 0; viewpoint.face < shader::probeFaces; ++viewpoint.face) {
        if ((faces & (1U << viewpoint.face)) != 0) addVisible(viewpoint);
    }
    sort();
}

uint64_t ForwardList::triangleCount() const {
    uint64_t count = 0;
    for (const Batch& batch : batches_) {
        for (const ForwardDraw& draw : batch.draws) count += uint64_t{draw.indexCount} / 3 * draw.instanceCount;
    }
    return count;
}

void ForwardList::clear() {
    for (Batch& batch : batches_) batch.draws.clear();
}

void ForwardList::sort() {
    const auto order = [](const ForwardDraw& draw) {
        return std::tuple(-draw.distance, draw.texturedMaterial, draw.probe);
    };
    for (Batch& batch : batches_) {
        if (!std::ranges::is_sorted(batch.draws, {}, order)) std::ranges::stable_sort(batch.draws, {}, order);
    }
}

void ForwardList::addVisible(const Viewpoint& viewpoint) {
    forEachVisible(state_, views_[viewpoint.face].frustum, [&](const Chunk& chunk, Range instances) {
        if (!includes(viewpoint.surfaces, state_, chunk)) return;
        if (plan_ == nullptr || !plan_->reflectors().reflects(chunk)) {
            add(viewpoint, chunk, instances, ForwardDraw::none);
            return;
        }
        const Reflectors& reflectors = plan_->reflectors();
        for (Range run{instances.first, 0}; run.first < instances.end(); run = {run.end(), 0}) {
            const uint32_t probe = reflectors.probeOf(chunk, run.first);
            while (run.end() < instances.end() && reflectors.probeOf(chunk, run.end()) == probe) ++run.count;
            if (probe != viewpoint.probe) add(viewpoint, chunk, run, probe);
        }
    });
}

ForwardDraw ForwardList::drawOf(const Viewpoint& viewpoint, const Chunk& chunk, const Draw& level,
                                uint32_t probe) const {
    const shader::Material& material = state_.packed().materials.materials[chunk.material];
    const uint32_t shownProbe = probe == ForwardDraw::none ? 0 : probe;
    return {.indexCount = 3 * level.triangles.count,
            .instanceCount = level.instances.count,
            .firstIndex = 3 * level.triangles.first,
            .firstInstance =
                level.instances.first | viewpoint.face << shader::drawFaceShift | shownProbe << shader::drawProbeShift,
            .texturedMaterial = has(material, shader::flagsOfTextures) ? chunk.material : ForwardDraw::none,
            .probe = probe};
}

// What is blended has no levels of detail, and is sorted instance by instance.
void ForwardList::add(const Viewpoint& viewpoint, const Chunk& chunk, Range instances, uint32_t probe) {
    const shader::Material& material = state_.packed().materials.materials[chunk.material];
    if (!has(material, shader::materialDims)) {
        forEachLevelOfDetail(state_, views_[viewpoint.face], chunk, instances,
                             [&](const Draw& level) { addOpaque(viewpoint, chunk, level, probe); });
        return;
    }
    if (mayCover(material)) addOpaque(viewpoint, chunk, {chunk.triangles, instances}, probe);
    for (uint32_t instance = instances.first; instance < instances.end(); ++instance) {
        batches_.back().draws.push_back(drawOf(viewpoint, chunk, {chunk.triangles, {instance, 1}}, probe));
        batches_.back().draws.back().distance = viewpoint.distanceTo(state_.boundsOf(chunk.bounds, instance));
    }
}

void ForwardList::addOpaque(const Viewpoint& viewpoint, const Chunk& chunk, const Draw& level, uint32_t probe) {
    const shader::Material& material = state_.packed().materials.materials[chunk.material];
    const ForwardDraw draw = drawOf(viewpoint, chunk, level, probe);
    CulledSide side = culledSide(state_, chunk, level.instances);
    if (viewpoint.probe != ForwardDraw::none) side = opposite(side);  // cube maps are left-handed

    if (has(material, shader::materialDims) || (viewpoint.cutOuts && has(material, shader::materialMask))) {
        append(Layer::CutOut, side, draw);
        if (viewpoint.prepass == Prepass::Everything) append(Layer::Occluders, side, draw);
    } else if (occludes(viewpoint, chunk, level.instances.first)) {
        ForwardDraw bare = draw;
        bare.texturedMaterial = bare.probe = ForwardDraw::none;
        append(Layer::OccluderDepth, side, bare);
        append(Layer::Occluders, side, draw);
    } else {
        append(Layer::Detail, side, draw);
    }
}

void ForwardList::append(Layer layer, CulledSide side, const ForwardDraw& draw) {
    std::vector<ForwardDraw>& draws = batches_[static_cast<size_t>(layer) * sides + static_cast<size_t>(side)].draws;
    const auto state = [](const ForwardDraw& d) {
        return std::tie(d.firstInstance, d.instanceCount, d.texturedMaterial, d.probe);
    };
    if (!draws.empty() && state(draws.back()) == state(draw) &&
        draws.back().firstIndex + draws.back().indexCount == draw.firstIndex) {
        draws.back().indexCount += draw.indexCount;
    } else {
        draws.push_back(draw);
    }
}

// A placed mesh is judged whole, which keeps its draws merged.
bool ForwardList::occludes(const Viewpoint& viewpoint, const Chunk& chunk, uint32_t instance) const {
    if (viewpoint.prepass != Prepass::Occluders) return viewpoint.prepass == Prepass::Everything;
    const Box& box = instance == 0 ? chunk.bounds : state_.instanceBounds()[instance];
    const Range triangles =
        instance == 0 ? chunk.triangles : state_.geometry().meshes[state_.instances()[instance].mesh].triangles;
    const glm::vec3 half = box.halfExtent();
    const float meanShadowArea = 2.0F * (half.x * half.y + half.y * half.z + half.z * half.x);
    const float pixel = viewpoint.pixelSize * (viewpoint.parallelTo ? 1.0F : viewpoint.distanceTo(box));
    return meanShadowArea > occluderPixelsPerTriangle * static_cast<float>(triangles.count) * pixel * pixel;
}

}  // namespace raygauge
