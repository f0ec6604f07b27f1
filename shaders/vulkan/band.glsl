// Where the stages that work outside a render pass put their result. One dispatch shades one band of the image.
layout(binding = bindingOutput, rgba32f) uniform restrict writeonly image2D result;

layout(push_constant) uniform Band {
    uvec2 bandCorner;
};
