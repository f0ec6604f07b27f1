// Turns a hit into a point on a surface, with texture footprints from a ray cone.
#include "shading/cone.glsl"
#include "trace/ray.glsl"

// Sixteen units in the last place: the intersection tests round a handful of times.
const float offsetPerMagnitude = 1.0 / 1048576.0;

struct Triangle {
    vec3 corner;
    vec3 edge1;
    vec3 edge2;
    float magnitude;  // of the numbers that a test against it rounds
};

float largestComponent(vec3 v) {
    return max(abs(v.x), max(abs(v.y), abs(v.z)));
}

Triangle worldTriangle(uvec3 corners, uint instance) {
    vec3 a = positions[corners.x].position;
    Triangle triangle = Triangle(worldPoint(instance, a), worldDirection(instance, positions[corners.y].position - a),
                                 worldDirection(instance, positions[corners.z].position - a), 0.0);
    triangle.magnitude = largestComponent(abs(triangle.corner) + max(abs(triangle.edge1), abs(triangle.edge2)));
    if (isPlaced(instance)) {
        mat3x4 matrix = worldFromObject(instance);
        vec4 size = vec4(abs(a), 1.0);
        triangle.magnitude += largestComponent(size * mat3x4(abs(matrix[0]), abs(matrix[1]), abs(matrix[2])));
    }
    return triangle;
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
    point.offset = offsetPerMagnitude * triangle.magnitude;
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
    bend = 0.0;
    if (a.normal != noNormal && b.normal != noNormal && c.normal != noNormal) {
        vec3 first = decodeOctahedral(a.normal);
        mat2x3 normalEdges = mat2x3(decodeOctahedral(b.normal) - first, decodeOctahedral(c.normal) - first);
        point.normal = normalizeOr(worldNormal(hit.instance, first + normalEdges * hit.barycentrics), point.normal);
        bend = min(length(normalEdges * axes[0]), 1.0);
    }
    vec4 tangent = decodeTangent(a.tangent);
    tangent.xyz = interpolate(tangent.xyz, decodeOctahedral(b.tangent), decodeOctahedral(c.tangent), hit.barycentrics);
    point.tangent = vec4(worldDirection(hit.instance, tangent.xyz), handedness * tangent.w);
    return point;
}
