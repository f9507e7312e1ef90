spume_passes()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(spume_sim STATIC ${sources})
find_package(tinyobjloader REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
target_include_directories(spume_sim SYSTEM PRIVATE ${KISSFFT_INCLUDE_DIR})
target_link_libraries(spume_sim
    PUBLIC spume_options glm::glm fmt::fmt
    PRIVATE ${SPUME_YAML_TARGET} nlohmann_json::nlohmann_json ${CSV_LIBRARY} tinyobjloader::tinyobjloader_double
        ${ASSIMP_LIBRARY} ${MUPARSER_LIBRARY} pugixml::pugixml TBB::tbb Threads::Threads ZLIB::ZLIB ${CMAKE_DL_LIBS})
