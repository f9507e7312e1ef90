# Gives version.cpp the version and the commit. CMake runs again after each commit, to keep that true.
set(SPUME_COMMIT unknown)
find_package(Git QUIET)
if(GIT_FOUND AND EXISTS ${PROJECT_SOURCE_DIR}/.git)
    execute_process(COMMAND ${GIT_EXECUTABLE} rev-parse --short=12 HEAD WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
        OUTPUT_VARIABLE SPUME_COMMIT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    if(EXISTS ${PROJECT_SOURCE_DIR}/.git/logs/HEAD)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/.git/logs/HEAD)
    endif()
endif()
set_source_files_properties(sim/api/version.cpp PROPERTIES
    COMPILE_DEFINITIONS "SPUME_VERSION=\"${PROJECT_VERSION}\";SPUME_COMMIT=\"${SPUME_COMMIT}\"")
