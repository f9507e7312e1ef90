# Debian's Dear ImGui is a static library that leaves its font code to stb.
find_path(SPUME_IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui REQUIRED)
find_library(SPUME_IMGUI_LIBRARY imgui REQUIRED)
find_library(SPUME_STB_LIBRARY NAMES libstb.a stb REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(spume_render STATIC ${sources})
spume_embed_shaders(spume_render render
    backdrop.comp edges.comp shade.comp smooth_depth.comp spheres.comp thickness.comp triangles.comp
    overlay.vert overlay.frag)
target_include_directories(spume_render SYSTEM PUBLIC ${SPUME_IMGUI_INCLUDE_DIR})
target_link_libraries(spume_render PUBLIC ${SPUME_IMGUI_LIBRARY} ${SPUME_STB_LIBRARY})
