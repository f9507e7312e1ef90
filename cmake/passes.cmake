# spume_passes(FILE...) declares the passes, each named after its file. It writes sim/all_passes.hpp for the
# backends that compile them as C++, and leaves their paths in the global property SPUME_PASSES.
function(spume_passes)
    set(includes "")
    set(names "")
    file(GLOB_RECURSE files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.h)
    foreach(file IN LISTS files)
        file(STRINGS ${file} is_pass REGEX "^BEGIN_PASS")
        if(NOT is_pass)
            continue()
        endif()
        cmake_path(GET file STEM name)
        string(APPEND includes "#include \"sim/${file}\"\n")
        string(APPEND names " X(${name})")
        set_property(GLOBAL APPEND PROPERTY SPUME_PASSES sim/${file})
    endforeach()
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/sim/all_passes.hpp
        CONTENT "#pragma once\n\n${includes}\n#define SPUME_FOR_EACH_PASS(X)${names}\n")
endfunction()
