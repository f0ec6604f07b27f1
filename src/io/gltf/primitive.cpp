#include "io/gltf/primitive.hpp"

#include <numeric>

#include "io/gltf/draco.hpp"
#include "io/repair.hpp"
#include "scene/validate.hpp"

namespace raygauge::gltf {
namespace {

using Attributes = std::map<std::string, int>;

std::vector<uint32_t> triangleList(std::vector<uint32_t> indices, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES) {
        indices.resize(indices.size() / 3 * 3);
        return indices;
    }
    std::vector<uint32_t> list;
    list.reserve(3 * indices.size());
    for (size_t i = 0; i + 2 < indices.size(); ++i) {
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
            list.insert(list.end(), {indices[i + 1], indices[i + 2], indices[0]});
        } else {
            list.insert(list.end(), {indices[i], indices[i + 1 + i % 2], indices[i + 2 - i % 2]});
        }
    }
    return list;
}

/// Returns the vertices that the indices use, and renumbers the indices to match.
std::vector<uint32_t> compact(std::vector<uint32_t>& indices) {
    std::vector<uint32_t> used = indices;
    std::ranges::sort(used);
    used.erase(std::ranges::unique(used).begin(), used.end());
    for (uint32_t& index : indices) {
        index = static_cast<uint32_t>(std::ranges::lower_bound(used, index) - used.begin());
    }
    return used;
}

/// Makes each vertex's weights sum to 1. A joint without weight may be any number in a file, so it becomes joint 0.
void normalizeInfluences(std::vector<std::vector<JointWeights>>& sets) {
    for (size_t vertex = 0; vertex < sets.front().size(); ++vertex) {
        float sum = 0.0F;
        for (std::vector<JointWeights>& set : sets) {
            auto& [joints, weights] = set[vertex];
            weights = glm::max(weights, 0.0F);
            joints *= glm::uvec4(glm::greaterThan(weights, glm::vec4(0.0F)));
            sum += weights.x + weights.y + weights.z + weights.w;
        }
        if (sum == 0.0F) sets.front()[vertex].weights.x = sum = 1.0F;
        for (std::vector<JointWeights>& set : sets) set[vertex].weights /= sum;
    }
}

class PrimitiveReader {
public:
    PrimitiveReader(Storage& storage, const tinygltf::Primitive& source) : storage_(&storage), source_(&source) {
        if (const Property extension{source.extensions, "KHR_draco_mesh_compression"}) {
            draco_ = decodeDraco(storage, extension, declaredSize(storage.model(), source).triangles);
        }
        vertexCount_ = within("POSITION", [&] { return open(source.attributes, "POSITION").count; });
    }

    Primitive read(const UvSets& uvSets) {
        Primitive primitive;
        primitive.indices = within("indices", [&] { return readIndices(); });
        // CAD exports draw thousands of small primitives from one large accessor, which must not be copied for each.
        if (primitive.indices.size() < vertexCount_) used_ = compact(primitive.indices);

        const Attributes& attributes = source_->attributes;
        primitive.positions = saneAttribute<glm::vec3>(attributes, "POSITION");
        primitive.normals = attribute<glm::vec3>(attributes, "NORMAL");
        primitive.tangents = attribute<glm::vec4>(attributes, "TANGENT", 3);
        primitive.colors = saneAttribute<glm::vec4>(attributes, "COLOR_0", 3);
        for (size_t set = 0; set < uvSets.size(); ++set) {
            primitive.uvs[set] = attribute<glm::vec2>(attributes, fmt::format("TEXCOORD_{}", uvSets[set]));
        }
        primitive.influences = readInfluences();
        checkEach(source_->targets, "targets", [&](const Attributes& target, size_t) {
            primitive.targets.push_back({.positions = saneAttribute<glm::vec3>(target, "POSITION"),
                                         .normals = saneAttribute<glm::vec3>(target, "NORMAL"),
                                         .tangents = saneAttribute<glm::vec3>(target, "TANGENT")});
        });
        repairAttributes(primitive);
        return primitive;
    }

private:
    [[nodiscard]] Accessor open(const Attributes& attributes, const std::string& name) const {
        const auto index = static_cast<size_t>(attributes.at(name));
        if (!draco_ || &attributes != &source_->attributes || !draco_->attributes.contains(name)) {
            return openAccessor(*storage_, index, vertexCount_);
        }
        const DracoMesh::Attribute& decoded = draco_->attributes.at(name);
        Accessor accessor = decoded.layout;
        require(accessor.count == vertexCount_.value_or(accessor.count),
                "the Draco data has another number of vertices");
        accessor.bytes = decoded.bytes;
        accessor.normalized = storage_->model().accessors[index].normalized;
        return accessor;
    }

    /// Empty if there is no such attribute. A missing fourth component reads as 1.
    template <typename Value>
    [[nodiscard]] std::vector<Value> attribute(const Attributes& attributes, const std::string& name,
                                               size_t fewestComponents = Value::length()) const {
        if (!attributes.contains(name)) return {};
        return within(name, [&] {
            return open(attributes, name).withWidth(fewestComponents, Value::length()).read(Selection(used_), Value(1));
        });
    }

    /// For an attribute whose NaNs cannot be repaired. validate() would refuse it too, but could not name its place in
    /// the file.
    template <typename Value>
    [[nodiscard]] std::vector<Value> saneAttribute(const Attributes& attributes, const std::string& name,
                                                   size_t fewestComponents = Value::length()) const {
        std::vector<Value> values = attribute<Value>(attributes, name, fewestComponents);
        for (size_t i = 0; i < values.size(); ++i) {
            if (!isSane(values[i])) requireSane(values[i], fmt::format("{}: vertex {}", name, used_ ? (*used_)[i] : i));
        }
        return values;
    }

    std::vector<uint32_t> readIndices() {
        std::vector<uint32_t> indices;
        if (draco_) {
            indices = std::move(draco_->indices);
        } else if (source_->indices >= 0) {
            indices = openAccessor(*storage_, static_cast<size_t>(source_->indices)).read<uint32_t>();
        } else {
            indices.resize(vertexCount_.value_or(0));
            std::iota(indices.begin(), indices.end(), 0U);
        }
        require(indices.size() >= 3, "there is no triangle");
        requireIndex(*std::ranges::max_element(indices), vertexCount_.value_or(0), "vertex");
        return triangleList(std::move(indices), draco_ ? TINYGLTF_MODE_TRIANGLES : source_->mode);
    }

    [[nodiscard]] std::vector<std::vector<JointWeights>> readInfluences() const {
        std::vector<std::vector<JointWeights>> sets;
        while (source_->attributes.contains(fmt::format("JOINTS_{}", sets.size()))) {
            const size_t number = sets.size();
            requireAtMost(4 * (number + 1), limits::jointsPerVertex, "joints a vertex");
            const auto joints = attribute<glm::uvec4>(source_->attributes, fmt::format("JOINTS_{}", number));
            const auto weights = saneAttribute<glm::vec4>(source_->attributes, fmt::format("WEIGHTS_{}", number));
            require(!weights.empty(), "there is JOINTS_{0} but no WEIGHTS_{0}", number);
            std::vector<JointWeights>& set = sets.emplace_back(joints.size());
            for (size_t vertex = 0; vertex < set.size(); ++vertex) set[vertex] = {joints[vertex], weights[vertex]};
        }
        if (!sets.empty()) normalizeInfluences(sets);
        return sets;
    }

    Storage* storage_;
    const tinygltf::Primitive* source_;
    std::optional<DracoMesh> draco_;
    std::optional<size_t> vertexCount_;  // none until POSITION has told it
    std::optional<std::vector<uint32_t>> used_;
};

}  // namespace

DeclaredSize declaredSize(const tinygltf::Model& model, const tinygltf::Primitive& primitive) {
    const auto position = primitive.attributes.find("POSITION");
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES || position == primitive.attributes.end()) return {};
    const uint64_t vertices = model.accessors[static_cast<size_t>(position->second)].count;
    const uint64_t corners =
        primitive.indices >= 0 ? model.accessors[static_cast<size_t>(primitive.indices)].count : vertices;
    if (corners < 3) return {};
    const uint64_t triangles = primitive.mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : corners - 2;
    return {.triangles = triangles, .vertices = std::min(vertices, 3 * triangles) * (1 + primitive.targets.size())};
}

Primitive readPrimitive(Storage& storage, const tinygltf::Primitive& source, const UvSets& uvSets) {
    return PrimitiveReader(storage, source).read(uvSets);
}

}  // namespace raygauge::gltf
