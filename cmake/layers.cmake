# spume_layer(NAME [USES LAYER...] [LIBRARIES LIBRARY...]) makes the library spume_NAME of all that is in sim/NAME.
# Its files may include the layers that it uses, and those that they use. Any other include fails the build.
function(spume_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 "" "" "" "USES;LIBRARIES")
    set(visible sim/${name})
    foreach(layer IN LISTS _USES)
        # A layer must come after those that it uses, so there can be no cycle.
        get_target_property(below spume_${layer} SPUME_VISIBLE)
        list(APPEND visible ${below})
    endforeach()
    list(REMOVE_DUPLICATES visible)
    list(TRANSFORM _USES PREPEND spume_)

    file(GLOB_RECURSE files RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sim/${name}/*.h
        ${PROJECT_SOURCE_DIR}/sim/${name}/*.cuh ${PROJECT_SOURCE_DIR}/sim/${name}/*.[ch]pp)
    spume_passes(sim/${name} ${files})
    list(TRANSFORM files PREPEND ${PROJECT_SOURCE_DIR}/)
    set(check ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_includes.cmake)
    add_custom_command(OUTPUT ${name}.checked
        COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" "-DVISIBLE=${visible}" -P ${check}
        COMMAND ${CMAKE_COMMAND} -E touch ${name}.checked
        DEPENDS ${files} ${check}
        COMMENT "Checking the includes of sim/${name}"
        VERBATIM)

    add_library(spume_${name} STATIC ${files} ${name}.checked)
    set_target_properties(spume_${name} PROPERTIES SPUME_VISIBLE "${visible}")
    target_link_libraries(spume_${name} PUBLIC ${_USES} PRIVATE ${_LIBRARIES})
    spume_unity(spume_${name})
endfunction()
