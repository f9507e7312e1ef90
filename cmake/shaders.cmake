# spume_shader(TARGET SHADER STEM OPTION...) compiles a shader to SPIR-V, validates it, and gives TARGET the file
# STEM.inc: its words, as the elements of a C array.
function(spume_shader target shader stem)
    set(embed ${PROJECT_SOURCE_DIR}/cmake/spirv_words.cmake)
    cmake_path(GET stem FILENAME name)
    add_custom_command(OUTPUT ${stem}.inc
        COMMAND ${GLSLC_PROGRAM} -Werror --target-env=vulkan1.2 -I${PROJECT_SOURCE_DIR} ${ARGN}
            -MD -MF ${stem}.d -MT ${stem}.inc ${shader} -o ${stem}.spv
        COMMAND ${SPIRV_VAL_PROGRAM} --target-env vulkan1.2 ${stem}.spv
        COMMAND ${CMAKE_COMMAND} -DINPUT=${stem}.spv -DOUTPUT=${stem}.inc -P ${embed}
        DEPENDS ${shader} ${embed}
        DEPFILE ${stem}.d
        COMMENT "Compiling shader ${name}"
        VERBATIM)
    target_sources(${target} PRIVATE ${stem}.inc)
endfunction()

# Compiles every pass in both precisions, and gives TARGET the header backends/vulkan/shader_table.hpp.
function(spume_embed_passes target)
    set(workgroup_size 128)
    set(folder ${PROJECT_BINARY_DIR}/generated/backends/vulkan)
    set(arrays "")
    set(rows "")
    get_property(kernels GLOBAL PROPERTY SPUME_KERNELS)
    foreach(kernel IN LISTS kernels ITEMS try_quads:backends/vulkan/shaders/try_quads.h:0U:0U)
        string(REPLACE ":" ";" kernel ${kernel})
        list(POP_FRONT kernel name pass assumed excluded)
        file(CONFIGURE OUTPUT ${folder}/${name}/pass.h
            CONTENT "const uint assumed = ${assumed};\nconst uint excluded = ${excluded};\n#include \"${pass}\"\n")
        foreach(bits 32 64)
            set(id ${name}_fp${bits})
            string(COMPARE EQUAL ${bits} 64 fp64)
            # Not with -O, which drops `precise` from the loops that it unrolls. Drivers optimise anyway.
            spume_shader(${target} ${PROJECT_SOURCE_DIR}/backends/vulkan/shaders/pass.comp ${folder}/${id}
                -I${folder}/${name} -I${PROJECT_BINARY_DIR}/generated -DSPUME_FP64=${fp64} -DSPUME_WORKGROUP_SIZE=${workgroup_size})
            string(APPEND arrays "const std::uint32_t ${id}[] = {\n#include \"${id}.inc\"\n};\n")
        endforeach()
        string(APPEND rows "    {\"${name}\", ${name}_fp32, ${name}_fp64},\n")
    endforeach()
    foreach(file shader_table.hpp shader_table.cpp)
        configure_file(${PROJECT_SOURCE_DIR}/backends/vulkan/${file}.in ${folder}/${file} @ONLY)
    endforeach()
    target_sources(${target} PRIVATE ${folder}/shader_table.cpp)
endfunction()

# Compiles the shaders in the folder `shaders` here, and gives TARGET the header NAMESPACE/spirv.hpp, with an array
# for each that is named after its file: edges.comp gives spume::NAMESPACE::edges_comp.
function(spume_embed_shaders target namespace)
    set(folder ${PROJECT_BINARY_DIR}/generated/${namespace})
    set(arrays "")
    foreach(file IN LISTS ARGN)
        string(MAKE_C_IDENTIFIER ${file} id)
        spume_shader(${target} ${CMAKE_CURRENT_SOURCE_DIR}/shaders/${file} ${folder}/${id})
        string(APPEND arrays "inline constexpr std::uint32_t ${id}[] = {\n#include \"${id}.inc\"\n};\n")
    endforeach()
    file(CONFIGURE OUTPUT ${folder}/spirv.hpp
        CONTENT "#pragma once\n\n#include <cstdint>\n\nnamespace spume::${namespace} {\n${arrays}}\n")
endfunction()
