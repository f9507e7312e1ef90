file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(spume_vulkan STATIC ${sources})
target_include_directories(spume_vulkan SYSTEM PUBLIC ${SPUME_VOLK_INCLUDE_DIR} ${SPUME_VULKAN_INCLUDE_DIR})
# volk's pointers carry the names of the loader's functions, and must never be bound in their place.
set_target_properties(spume_vulkan PROPERTIES CXX_VISIBILITY_PRESET hidden)
