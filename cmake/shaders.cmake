# spume_embed_shaders(TARGET) compiles every pass to SPIR-V in both precisions, validates it, and gives TARGET
# the header backends/vulkan/shader_table.hpp.
find_program(GLSLC_PROGRAM glslc HINTS "$ENV{VULKAN_SDK}/bin" REQUIRED)
find_program(SPIRV_VAL_PROGRAM spirv-val HINTS "$ENV{VULKAN_SDK}/bin" REQUIRED)

function(spume_embed_shaders target)
    set(workgroup_size 128)
    set(folder ${PROJECT_BINARY_DIR}/generated/backends/vulkan)
    set(shader ${PROJECT_SOURCE_DIR}/backends/vulkan/shaders/pass.comp)
    set(embed ${PROJECT_SOURCE_DIR}/cmake/spirv_words.cmake)
    set(arrays "")
    set(rows "")
    get_property(passes GLOBAL PROPERTY SPUME_PASSES)
    foreach(pass IN LISTS passes)
        cmake_path(GET pass STEM name)
        file(CONFIGURE OUTPUT ${folder}/${name}/pass.h CONTENT "#include \"${pass}\"\n")
        foreach(bits 32 64)
            set(id ${name}_fp${bits})
            string(COMPARE EQUAL ${bits} 64 fp64)
            # Not with -O, which drops `precise` from the loops that it unrolls. Drivers optimise anyway.
            add_custom_command(OUTPUT ${folder}/${id}.inc
                COMMAND ${GLSLC_PROGRAM} -Werror --target-env=vulkan1.2 -I${PROJECT_SOURCE_DIR}
                    -I${folder}/${name} -DSPUME_FP64=${fp64} -DSPUME_WORKGROUP_SIZE=${workgroup_size}
                    -MD -MF ${folder}/${id}.d -MT ${folder}/${id}.inc ${shader} -o ${folder}/${id}.spv
                COMMAND ${SPIRV_VAL_PROGRAM} --target-env vulkan1.2 ${folder}/${id}.spv
                COMMAND ${CMAKE_COMMAND} -DINPUT=${folder}/${id}.spv -DOUTPUT=${folder}/${id}.inc -P ${embed}
                DEPENDS ${shader} ${embed}
                DEPFILE ${folder}/${id}.d
                COMMENT "Compiling shader ${id}"
                VERBATIM)
            target_sources(${target} PRIVATE ${folder}/${id}.inc)
            string(APPEND arrays "const std::uint32_t ${id}[] = {\n#include \"${id}.inc\"\n};\n")
        endforeach()
        string(APPEND rows "    {\"${name}\", ${name}_fp32, ${name}_fp64},\n")
    endforeach()
    foreach(file shader_table.hpp shader_table.cpp)
        configure_file(${PROJECT_SOURCE_DIR}/backends/vulkan/${file}.in ${folder}/${file} @ONLY)
    endforeach()
    target_sources(${target} PRIVATE ${folder}/shader_table.cpp)
endfunction()
