#include "measure/lights/ray_caster.hpp"

#include RAYGAUGE_EMBREE_HEADER

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>
#include <map>

#include "base/vectors.hpp"
#include "raygauge/error.hpp"
#include "raygauge/view.hpp"
#include "scene/deform.hpp"
#include "scene/linear_maps.hpp"

namespace raygauge {
namespace {

using EmbreeScene = std::shared_ptr<RTCSceneTy>;

template <typename Item>
void upload(RTCGeometry geometry, RTCBufferType type, RTCFormat format, const std::vector<Item>& items) {
    constexpr size_t stride = 12;  // three floats, or three indices
    void* buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, stride, items.size() * sizeof(Item) / stride);
    if (buffer == nullptr) throw std::bad_alloc();
    std::ranges::copy(items, static_cast<Item*>(buffer));
}

void adopt(const EmbreeScene& scene, RTCGeometry geometry) {
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene.get(), geometry);
    rtcReleaseGeometry(geometry);
}

EmbreeScene makeShape(RTCDevice device, const Pose& pose, uint32_t node, const Primitive& primitive) {
    RTCGeometry triangles = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    upload(triangles, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3,
           hasOwnShape(pose, node) ? deform(pose, node, primitive).positions : primitive.positions);
    upload(triangles, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, primitive.indices);
    EmbreeScene shape(rtcNewScene(device), rtcReleaseScene);
    adopt(shape, triangles);
    rtcCommitScene(shape.get());
    return shape;
}

bool letsLightThrough(const Material& material) {
    return material.alphaMode == AlphaMode::Blend || (material.transmission > 0 && !material.volume);
}

}  // namespace

RayCaster::RayCaster(const Pose& pose, SeeThrough seeThrough) : scene_(&pose.scene()) {
    const Bounds bounds = worldBounds(pose);
    origin_ = (bounds.min + bounds.max) / 2.0;
    margin_ = 1e-5 * glm::distance(bounds.min, bounds.max);

    const std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device(rtcNewDevice(nullptr), rtcReleaseDevice);
    if (!device) throw Error("Embree does not run on this CPU");
    world_ = {rtcNewScene(device.get()), rtcReleaseScene};
    std::map<std::pair<const Primitive*, std::optional<uint32_t>>, EmbreeScene> shapes;
    for (uint32_t node = 0; node < scene_->nodes.size(); ++node) {
        const std::optional<uint32_t>& mesh = scene_->nodes[node].mesh;
        if (!mesh) continue;
        glm::dmat4 centredFromMesh = invertible(worldFromMesh(pose, node));
        centredFromMesh[3] -= glm::dvec4(origin_, 0.0);
        for (const Primitive& primitive : scene_->meshes[*mesh].primitives) {
            const bool absent =
                seeThrough == SeeThrough::Absent && letsLightThrough(scene_->materials[primitive.material]);
            if (primitive.indices.empty() || absent) continue;
            EmbreeScene& shape = shapes[{&primitive, hasOwnShape(pose, node) ? std::optional(node) : std::nullopt}];
            if (!shape) shape = makeShape(device.get(), pose, node, primitive);

            RTCGeometry instance = rtcNewGeometry(device.get(), RTC_GEOMETRY_TYPE_INSTANCE);
            rtcSetGeometryInstancedScene(instance, shape.get());
            const glm::mat4 transform(centredFromMesh);
            rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, glm::value_ptr(transform));
            adopt(world_, instance);
            instances_.push_back({glm::transpose(glm::inverse(glm::dmat3(centredFromMesh))), primitive.material});
        }
    }
    rtcCommitScene(world_.get());
}

std::optional<SurfaceSample> RayCaster::cast(const glm::dvec3& from, const glm::dvec3& direction,
                                             double distance) const {
    const glm::vec3 start(from - origin_);
    const glm::vec3 along(direction);
    RTCRayHit query{.ray = {start.x, start.y, start.z, static_cast<float>(margin_), along.x, along.y, along.z, 0.0F,
                            static_cast<float>(distance), ~0U},
                    .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
#if RTC_VERSION_MAJOR >= 4
    rtcIntersect1(world_.get(), &query);
#else
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(world_.get(), &context, &query);
#endif
    const RTCHit& hit = query.hit;
    if (hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
    const Instance& instance = instances_[hit.instID[0]];
    return SurfaceSample{from + direction * double{query.ray.tfar},
                         unitOr(instance.worldFromNormal * glm::dvec3(hit.Ng_x, hit.Ng_y, hit.Ng_z), -direction),
                         instance.material};
}

std::optional<SurfaceSample> RayCaster::look(glm::dvec3 eye, const glm::dvec3& direction) const {
    constexpr int mostBackFaces = 16;
    for (int passed = 0; passed < mostBackFaces; ++passed) {
        std::optional<SurfaceSample> hit = cast(eye, direction, INFINITY);
        if (!hit || glm::dot(hit->normal, direction) < 0) return hit;
        if (scene_->materials[hit->material].doubleSided)
            return SurfaceSample{hit->position, -hit->normal, hit->material};
        eye = hit->position;
    }
    return std::nullopt;
}

bool RayCaster::blocked(const glm::dvec3& point, const glm::dvec3& direction, double distance) const {
    return cast(point, direction, distance).has_value();
}

}  // namespace raygauge
