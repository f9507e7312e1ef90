file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(spume_render STATIC ${sources})
spume_embed_shaders(spume_render render
    backdrop.comp edges.comp shade.comp smooth_depth.comp spheres.comp thickness.comp triangles.comp
    overlay.vert overlay.frag)
target_include_directories(spume_render SYSTEM PUBLIC ${SPUME_IMGUI_INCLUDE_DIR})
target_link_libraries(spume_render PUBLIC ${SPUME_IMGUI_LIBRARY} ${SPUME_STB_LIBRARY})
