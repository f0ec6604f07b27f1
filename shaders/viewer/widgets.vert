#version 460
#extension GL_EXT_buffer_reference : require

// ImDrawVert, whose 20 bytes leave no room for aligned vectors.
struct Vertex {
    float x, y, u, v;
    uint color;
};

layout(buffer_reference, std430, buffer_reference_align = 4) restrict readonly buffer Vertices {
    Vertex at[];
};

layout(push_constant) uniform Widgets {
    Vertices vertices;
    vec2 displaySize;
};

layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 tint;

void main() {
    Vertex vertex = vertices.at[gl_VertexIndex];
    uv = vec2(vertex.u, vertex.v);
    tint = unpackUnorm4x8(vertex.color);
    gl_Position = vec4(2.0 * vec2(vertex.x, vertex.y) / displaySize - 1.0, 0.0, 1.0);
}
