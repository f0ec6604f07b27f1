// Where the stages that work outside a render pass put their result. One dispatch shades one band of the image.
layout(binding = bindingFilm) uniform restrict writeonly image2D film;

layout(push_constant) uniform Band {
    uvec2 bandCorner;
};
