# Plots, report.html and the spectra's pictures. It needs no console and no window.
file(GLOB sources CONFIGURE_DEPENDS plot/*.cpp report/*.cpp)
add_library(spume_report STATIC ${sources})
target_link_libraries(spume_report PUBLIC spume_api spume_render PRIVATE nlohmann_json::nlohmann_json ${SPUME_YAML_TARGET})

file(GLOB sources CONFIGURE_DEPENDS session/*.cpp edit/*.cpp)
add_library(spume_session STATIC ${sources})
target_link_libraries(spume_session PUBLIC spume_api nlohmann_json::nlohmann_json)

file(GLOB sources CONFIGURE_DEPENDS *.cpp batch/*.cpp bench/*.cpp command_line/*.cpp spectrum/*.cpp)
list(FILTER sources EXCLUDE REGEX "/launch_viewer\\.cpp$")
add_library(spume_commands OBJECT ${sources})
target_link_libraries(spume_commands PUBLIC spume_session spume_report PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json
    ${SPUME_YAML_TARGET})

add_executable(spume launch_viewer.cpp)
target_link_libraries(spume PRIVATE spume_commands)
add_custom_command(TARGET spume POST_BUILD COMMAND spume schema > ${PROJECT_BINARY_DIR}/scene.schema.json)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/configs ${PROJECT_BINARY_DIR}/configs SYMBOLIC)

if(spume-view IN_LIST SPUME_PROGRAMS)
    file(GLOB sources CONFIGURE_DEPENDS view/*.cpp)
    add_executable(spume-view ${sources})
    # Debian keeps Dear ImGui's backends in a folder of their own.
    target_include_directories(spume-view SYSTEM PRIVATE ${SPUME_IMGUI_INCLUDE_DIR}/backends)
    target_link_libraries(spume-view PRIVATE spume_commands glfw)
    add_dependencies(spume spume-view)
    spume_unity(spume-view)
else()
    target_compile_definitions(spume_commands PUBLIC SPUME_WITHOUT_VIEWER)
endif()
