add_library(spume_backends STATIC choice.cpp)
spume_write_kernels()

add_subdirectory(cpu)
add_subdirectory(cuda)
add_subdirectory(vulkan)

spume_embed_passes(spume_backends)
