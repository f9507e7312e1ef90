# Compilers, their cache and their flags. Every target links spume_options.

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE_PROGRAM})
    set(CMAKE_CUDA_COMPILER_LAUNCHER ${CCACHE_PROGRAM})
endif()

# The passes ask for -O3 themselves. Elsewhere it would only slow the build.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# The libraries are linked into the Python module too.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

add_library(spume_options INTERFACE)
target_compile_options(spume_options INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-fno-semantic-interposition>)
target_include_directories(spume_options INTERFACE ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)
# The unions in GLM's vectors would force the CPU's lanes out of registers.
target_compile_definitions(spume_options INTERFACE GLM_FORCE_XYZW_ONLY)
target_compile_options(spume_options INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wno-missing-field-initializers;-Wno-psabi>")
if(SPUME_WERROR OR "$ENV{CI}" STREQUAL "true")
    target_compile_options(spume_options INTERFACE
        $<$<COMPILE_LANGUAGE:CXX>:-Werror> $<$<COMPILE_LANGUAGE:CUDA>:--Werror=all-warnings>)
endif()
