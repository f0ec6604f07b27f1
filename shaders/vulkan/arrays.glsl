// Vulkan's shaders reach arrays by address: after ARRAY_OF(Type, alignment), as TypeArray(address).at[index].
#ifndef ARRAYS_GLSL
#define ARRAYS_GLSL
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require

#define ARRAY_OF(Type, alignment) \
    layout(buffer_reference, std430, buffer_reference_align = alignment) restrict readonly buffer Type##Array { \
        Type at[]; \
    }

// The same, as WritableType(address).at[index].
#define WRITABLE_ARRAY_OF(Type, alignment) \
    layout(buffer_reference, std430, buffer_reference_align = alignment) buffer Writable##Type { \
        Type at[]; \
    }

#endif
