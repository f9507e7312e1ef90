cmake_minimum_required(VERSION 3.24)
project(Spume VERSION 0.1.0 LANGUAGES CXX)

option(SPUME_CUDA "Build the CUDA backend if a toolkit is found" ON)
option(SPUME_TESTS "Build the tests" ON)
option(SPUME_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CUDA_STANDARD 17)  # Debian 12's CMake cannot ask nvcc for more
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(cmake/toolchain.cmake)
include(cmake/passes.cmake)
include(cmake/shaders.cmake)

find_package(Threads REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(glfw3 REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(TBB REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)
find_library(ASSIMP_LIBRARY assimp REQUIRED)
find_library(MUPARSER_LIBRARY muparser REQUIRED)
find_path(KISSFFT_INCLUDE_DIR kissfft/kissfft.hh REQUIRED)

set(SPUME_YAML_TARGET $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)

# The programs find each other, their assets and the shipped scenes in their own folder. A link leads there.
include(GNUInstallDirs)
set(SPUME_INSTALL_DIR lib/spume)

add_subdirectory(sim)
add_subdirectory(vulkan)
add_subdirectory(backends)
add_subdirectory(render)
add_subdirectory(assets)
add_subdirectory(app)
if(SPUME_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
