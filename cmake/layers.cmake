# spume_layer(FOLDER [USES LAYER...] [LIBRARIES LIBRARY...]) makes the library spume_NAME, named after the folder, of the
# sources in it. A folder with a CMakeLists.txt chooses its own. Its files may include the layers that it uses, and those
# that they use. Any other include fails the build.
function(spume_layer folder)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;LIBRARIES")
    cmake_path(GET folder FILENAME name)
    list(TRANSFORM layer_USES PREPEND spume_)
    set(visible ${folder})
    foreach(used IN LISTS layer_USES)
        # This fails for a layer that comes later, so there can be no cycle.
        get_target_property(below ${used} SPUME_VISIBLE)
        list(APPEND visible ${below})
    endforeach()
    list(REMOVE_DUPLICATES visible)

    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.h ${folder}/*.[ch]pp ${folder}/*.cu ${folder}/*.cuh)
    set(check ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_includes.cmake)
    add_custom_command(OUTPUT ${name}.checked
        COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" "-DVISIBLE=${visible}" -P ${check}
        COMMAND ${CMAKE_COMMAND} -E touch ${name}.checked
        DEPENDS ${files} ${check}
        COMMENT "Checking the includes of ${folder}"
        VERBATIM)
    add_custom_target(spume_${name}_includes DEPENDS ${name}.checked)

    if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        add_subdirectory(${folder})
    else()
        add_library(spume_${name} STATIC ${files})
        spume_passes(${folder} ${files})
    endif()
    add_dependencies(spume_${name} spume_${name}_includes)
    set_target_properties(spume_${name} PROPERTIES SPUME_VISIBLE "${visible}")
    target_link_libraries(spume_${name} PUBLIC ${layer_USES} PRIVATE ${layer_LIBRARIES})
    spume_unity(spume_${name})
endfunction()
