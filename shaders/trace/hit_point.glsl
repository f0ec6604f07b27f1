// Turns a hit into a point on a surface, with texture footprints from a ray cone.
#include "shading/cone.glsl"
#include "trace/ray.glsl"

struct Triangle {
    vec3 corner;
    vec3 edge1;
    vec3 edge2;
};

Triangle worldTriangle(uvec3 corners, uint instance) {
    vec3 a = positions[corners.x].position;
    return Triangle(worldPoint(instance, a), worldDirection(instance, positions[corners.y].position - a),
                    worldDirection(instance, positions[corners.z].position - a));
}

// An instance's rays are rounded again, on their way into its space.
float clearanceOf(Triangle triangle, uint instance, vec3 normal) {
    vec3 extents = max(abs(triangle.edge1), abs(triangle.edge2));
    float offset = clearance(normal, abs(triangle.corner), max(extents.x, max(extents.y, extents.z)));
    if (!isPlaced(instance)) return offset;
    mat3x4 inward = objectFromWorld(instance);
    vec3 magnitudes = vec4(abs(triangle.corner), 1.0) * mat3x4(abs(inward[0]), abs(inward[1]), abs(inward[2]));
    return offset + 0.5 * clearance((worldFromObject(instance) * normal).xyz, magnitudes, 0.0);
}

// `normals` are the corners', in the instance's space.
Bulge bulgeAt(Triangle triangle, Hit hit, mat3 normals, vec3 geometricNormal) {
    vec3 weights = vec3(1.0 - hit.barycentrics.x - hit.barycentrics.y, hit.barycentrics);
    for (int i = 0; i < 3 && isPlaced(hit.instance); ++i) normals[i] = normalize(worldNormal(hit.instance, normals[i]));
    vec3 meanNormal = normals * weights;
    float height = weights.y * dot(triangle.edge1, normals[1] - meanNormal) + weights.z * dot(triangle.edge2, normals[2] - meanNormal);
    return bulgeOf(geometricNormal, meanNormal, height);
}

// Where a ray meets a triangle that the rasterizer chose. That snaps corners to its grid, so the ray may pass just
// outside, and is brought back: a point beyond a wall would see the lights behind it.
vec2 barycentricsAlong(Ray ray, uint triangleIndex, uint instance) {
    Triangle triangle = worldTriangle(cornersOf(triangleIndex), instance);
    vec3 moment = cross(ray.origin - triangle.corner, ray.direction);
    float facing = dot(cross(triangle.edge1, triangle.edge2), ray.direction);
    if (facing == 0.0) return vec2(1.0 / 3.0);
    vec2 barycentrics = max(vec2(-dot(triangle.edge2, moment), dot(triangle.edge1, moment)) / facing, 0.0);
    return barycentrics / max(barycentrics.x + barycentrics.y, 1.0);
}

// Widens `cone` to the hit. `bend` is how far the normal turns across the footprint.
SurfacePoint pointAt(Hit hit, Ray ray, inout Cone cone, out float bend) {
    uvec3 corners = cornersOf(hit.triangle);
    Triangle triangle = worldTriangle(corners, hit.instance);
    vec3 planeNormal = normalizeOr(cross(triangle.edge1, triangle.edge2), -ray.direction);
    float handedness = isMirrored(hit.instance) ? -1.0 : 1.0;

    SurfacePoint point;
    point.material = positions[corners.x].material;
    point.position = triangle.corner + hit.barycentrics.x * triangle.edge1 + hit.barycentrics.y * triangle.edge2;
    point.offset = clearanceOf(triangle, hit.instance, planeNormal);
    point.geometricNormal = handedness * planeNormal;
    point.texturing = texturingAt(corners, hit.barycentrics);

    cone.width += cone.spread * distance(point.position, ray.origin);
    mat2 axes = footprintAxes(triangle.edge1, triangle.edge2, ray.direction, cone.width);
    vec4 uvs = vertexTexturing(corners.x).uvs;
    mat2x4 uvEdges = mat2x4(vertexTexturing(corners.y).uvs - uvs, vertexTexturing(corners.z).uvs - uvs);
    point.uvsDx = uvEdges * axes[0];
    point.uvsDy = uvEdges * axes[1];

    VertexAttributes a = attributes[corners.x], b = attributes[corners.y], c = attributes[corners.z];
    point.normal = point.geometricNormal;
    point.bulge = noBulge;
    bend = 0.0;
    if (a.normal != noNormal && b.normal != noNormal && c.normal != noNormal) {
        mat3 normals = mat3(decodeOctahedral(a.normal), decodeOctahedral(b.normal), decodeOctahedral(c.normal));
        mat2x3 normalEdges = mat2x3(normals[1] - normals[0], normals[2] - normals[0]);
        point.bulge = bulgeAt(triangle, hit, normals, point.geometricNormal);
        point.normal = normalizeOr(worldNormal(hit.instance, normals[0] + normalEdges * hit.barycentrics), point.normal);
        bend = min(length(normalEdges * axes[0]), 1.0);
    }
    vec4 tangent = decodeTangent(a.tangent);
    tangent.xyz = interpolate(tangent.xyz, decodeOctahedral(b.tangent), decodeOctahedral(c.tangent), hit.barycentrics);
    point.tangent = vec4(worldDirection(hit.instance, tangent.xyz), handedness * tangent.w);
    return point;
}
