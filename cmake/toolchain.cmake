# Compilers, their cache and their flags. Every target links spume_options.

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE_PROGRAM})
    set(CMAKE_CUDA_COMPILER_LAUNCHER ${CCACHE_PROGRAM})
endif()

if(SPUME_CUDA AND NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
    find_program(NVCC_PROGRAM nvcc PATHS /usr/local/cuda/bin)
    if(NVCC_PROGRAM)
        set(ENV{CUDACXX} ${NVCC_PROGRAM})
    endif()
endif()
if(SPUME_CUDA)
    include(CheckLanguage)
    check_language(CUDA)
endif()

set(SPUME_HAS_CUDA OFF)
if(SPUME_CUDA AND CMAKE_CUDA_COMPILER)
    if(NOT CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
        # The cards that are here; with none, the H100, since a cluster's login node seldom has one.
        execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
            OUTPUT_VARIABLE capabilities RESULT_VARIABLE failed ERROR_QUIET)
        string(REGEX MATCHALL "[0-9]+\\.[0-9]" capabilities "${capabilities}")
        string(REPLACE "." "" capabilities "${capabilities}")
        list(REMOVE_DUPLICATES capabilities)
        list(FILTER capabilities INCLUDE REGEX "^(75|[89].|1..)$")
        if(failed OR NOT capabilities)
            set(capabilities 90)
        endif()
        set(CMAKE_CUDA_ARCHITECTURES ${capabilities} CACHE STRING "Compute capabilities to compile for")
    endif()
    enable_language(CUDA)
    if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
        find_package(CUDAToolkit REQUIRED)
        set(SPUME_HAS_CUDA ON)
    endif()
endif()
if(SPUME_HAS_CUDA)
    message(STATUS "Spume: CUDA ${CMAKE_CUDA_COMPILER_VERSION}, for architectures ${CMAKE_CUDA_ARCHITECTURES}")
else()
    message(STATUS "Spume: without CUDA, which needs a toolkit of version 12 or later")
endif()

# The passes ask for -O3 themselves. Elsewhere it would only slow the build.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

add_library(spume_options INTERFACE)
target_include_directories(spume_options INTERFACE ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)
# The unions in GLM's vectors would force the CPU's lanes out of registers.
target_compile_definitions(spume_options INTERFACE GLM_FORCE_XYZW_ONLY)
target_compile_options(spume_options INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wno-missing-field-initializers>")
if(SPUME_WERROR OR "$ENV{CI}" STREQUAL "true")
    target_compile_options(spume_options INTERFACE
        $<$<COMPILE_LANGUAGE:CXX>:-Werror> $<$<COMPILE_LANGUAGE:CUDA>:--Werror=all-warnings>)
endif()
