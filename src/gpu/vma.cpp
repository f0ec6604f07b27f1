#define VMA_STATIC_VULKAN_FUNCTIONS 0  // the loader is opened at run time, not linked
#define VMA_DYNAMIC_VULKAN_FUNCTIONS 1
#define VMA_IMPLEMENTATION
#include <vk_mem_alloc.h>
