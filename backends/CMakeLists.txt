add_library(spume_backends STATIC choice.cpp)
target_link_libraries(spume_backends PUBLIC spume_sim)

add_subdirectory(cpu)
add_subdirectory(cuda)
add_subdirectory(vulkan)

include(${PROJECT_SOURCE_DIR}/cmake/shaders.cmake)
spume_embed_shaders(spume_backends)
