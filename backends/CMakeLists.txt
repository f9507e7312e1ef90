add_library(spume_backends STATIC choice.cpp)
target_link_libraries(spume_backends PUBLIC spume_api)

add_subdirectory(cpu)
add_subdirectory(cuda)
add_subdirectory(vulkan)

spume_embed_passes(spume_backends)
