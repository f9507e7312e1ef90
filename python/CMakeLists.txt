# The package `spume`. In a build's folder it is python/spume, made of links; pip installs it as a wheel.
find_package(Python 3.11 COMPONENTS Interpreter Development.Module)
if(NOT Python_Development.Module_FOUND)
    message(FATAL_ERROR "Spume's Python package needs Python 3.11 or later, with its headers. On Debian, run:\n"
        "  sudo apt-get install python3-dev")
endif()
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
    OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE RESULT_VARIABLE failed ERROR_QUIET)
if(failed)
    message(FATAL_ERROR "Spume's Python package needs nanobind. Run:\n  ${Python_EXECUTABLE} -m pip install nanobind")
endif()
find_package(nanobind CONFIG REQUIRED)

set(package ${CMAKE_CURRENT_BINARY_DIR}/spume)
file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
nanobind_add_module(spume_python NB_STATIC NB_SUPPRESS_WARNINGS NB_DOMAIN spume ${sources})
target_link_libraries(spume_python PRIVATE spume_report nlohmann_json::nlohmann_json)
# Other modules may bring other versions of the same libraries.
target_link_options(spume_python PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(spume_python PROPERTIES
    OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package} INSTALL_RPATH_USE_LINK_PATH ON)
spume_unity(spume_python)

file(MAKE_DIRECTORY ${package})
file(GLOB files CONFIGURE_DEPENDS spume/*.py spume/*.pyi spume/py.typed)
foreach(file IN LISTS files ITEMS ${PROJECT_BINARY_DIR}/assets ${PROJECT_BINARY_DIR}/configs ${PROJECT_BINARY_DIR}/spume)
    cmake_path(GET file FILENAME name)
    file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC)
endforeach()
