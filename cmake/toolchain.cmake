# Compilers, their cache and their flags. Every target links spume_options.

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE_PROGRAM})
    set(CMAKE_CUDA_COMPILER_LAUNCHER ${CCACHE_PROGRAM})
endif()

# The compute capabilities of the cards that are here, as far as nvcc knows them. A newer card runs the PTX of the
# newest one. With no card, the H100's, since a cluster's login node seldom has one.
function(spume_cuda_architectures nvcc result)
    execute_process(COMMAND ${nvcc} --list-gpu-arch OUTPUT_VARIABLE known)
    string(REGEX MATCHALL "[0-9]+" known "${known}")
    list(SORT known COMPARE NATURAL)
    execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
        OUTPUT_VARIABLE cards RESULT_VARIABLE failed ERROR_QUIET)
    string(REGEX MATCHALL "[0-9]+\\.[0-9]" cards "${cards}")
    string(REPLACE "." "" cards "${cards}")
    if(failed OR NOT cards)
        set(cards 90)
    endif()
    set(chosen "")
    foreach(card IN LISTS cards)
        list(GET known 0 best)
        foreach(architecture IN LISTS known)
            if(architecture LESS_EQUAL card)
                set(best ${architecture})
            endif()
        endforeach()
        list(APPEND chosen ${best})
    endforeach()
    list(REMOVE_DUPLICATES chosen)
    set(${result} ${chosen} PARENT_SCOPE)
endfunction()

set(SPUME_HAS_CUDA OFF)
if(SPUME_CUDA)
    find_program(CMAKE_CUDA_COMPILER NAMES $ENV{CUDACXX} nvcc PATHS /usr/local/cuda/bin)
endif()
if(SPUME_CUDA AND CMAKE_CUDA_COMPILER)
    # An old toolkit, or one that rejects the host's compiler, must not stop the other backends.
    file(WRITE ${PROJECT_BINARY_DIR}/cuda_trial.cu "static_assert(__CUDACC_VER_MAJOR__ >= 12, \"too old\");\n")
    execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --compile cuda_trial.cu WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
        RESULT_VARIABLE failed ERROR_VARIABLE complaint)
    if(failed)
        message(WARNING "${CMAKE_CUDA_COMPILER} cannot build Spume:\n${complaint}")
    else()
        if(NOT CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
            spume_cuda_architectures(${CMAKE_CUDA_COMPILER} architectures)
            set(CMAKE_CUDA_ARCHITECTURES ${architectures} CACHE STRING "Compute capabilities to compile for")
        endif()
        enable_language(CUDA)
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
