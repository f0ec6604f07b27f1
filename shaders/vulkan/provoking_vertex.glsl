// The G-buffer's mesh has its own indices, by which the first vertex of a triangle knows that triangle: see
// ProvokingMesh, in src/render/first_hit/provoking_vertices.hpp.
layout(buffer_reference, std430, buffer_reference_align = 8) restrict readonly buffer ProvokingVertices {
    uvec2 at[];
};

layout(push_constant) uniform ProvokingMesh {
    uvec2 provokingVertices;
};

uvec2 vertexAndTriangle() {
    return ProvokingVertices(provokingVertices).at[gl_VertexIndex];
}
