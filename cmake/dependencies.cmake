# Finds what the build needs, and names all that is missing at once.

set(missing "")
# spume_need(PACKAGE FOUND...) notes Debian's PACKAGE, unless each of those variables says that it is there.
macro(spume_need package)
    foreach(found ${ARGN})
        if(NOT ${found})
            list(APPEND missing ${package})
        endif()
    endforeach()
endmacro()

foreach(row CLI11:libcli11-dev fmt:libfmt-dev glm:libglm-dev nlohmann_json:nlohmann-json3-dev pugixml:libpugixml-dev
        TIFF:libtiff-dev TBB:libtbb-dev tinyobjloader:libtinyobjloader-dev yaml-cpp:libyaml-cpp-dev ZLIB:zlib1g-dev)
    string(REPLACE ":" ";" row ${row})
    list(POP_FRONT row name package)
    find_package(${name} QUIET)
    spume_need(${package} ${name}_FOUND)
endforeach()
find_package(Threads REQUIRED)

find_library(ASSIMP_LIBRARY assimp)
spume_need(libassimp-dev ASSIMP_LIBRARY)
find_library(CSV_LIBRARY csv)
spume_need(libcsv-dev CSV_LIBRARY)
find_library(GEOTIFF_LIBRARY geotiff)
find_library(PROJ_LIBRARY proj)
find_path(GEOTIFF_INCLUDE_DIR geotiffio.h PATH_SUFFIXES geotiff libgeotiff)
spume_need(libgeotiff-dev GEOTIFF_LIBRARY PROJ_LIBRARY GEOTIFF_INCLUDE_DIR)
find_library(HDF5_LIBRARY NAMES hdf5_serial hdf5)
find_library(HDF5_CPP_LIBRARY NAMES hdf5_serial_cpp hdf5_cpp)
find_path(HDF5_INCLUDE_DIR H5Cpp.h PATH_SUFFIXES hdf5/serial)
spume_need(libhdf5-dev HDF5_LIBRARY HDF5_CPP_LIBRARY HDF5_INCLUDE_DIR)
find_library(MUPARSER_LIBRARY muparser)
spume_need(libmuparser-dev MUPARSER_LIBRARY)
find_library(QHULL_LIBRARY qhull_r)
spume_need(libqhull-dev QHULL_LIBRARY)
find_path(KISSFFT_INCLUDE_DIR kissfft/kissfft.hh)
spume_need(libkissfft-dev KISSFFT_INCLUDE_DIR)

# Only the headers: volk opens the loader at run time, so Spume starts on a machine that has none.
find_path(SPUME_VOLK_INCLUDE_DIR volk.h)
spume_need(libvulkan-volk-dev SPUME_VOLK_INCLUDE_DIR)
find_path(SPUME_VULKAN_INCLUDE_DIR vulkan/vulkan_core.h HINTS "$ENV{VULKAN_SDK}/include")
spume_need(libvulkan-dev SPUME_VULKAN_INCLUDE_DIR)
find_program(GLSLC_PROGRAM glslc HINTS "$ENV{VULKAN_SDK}/bin")
spume_need(glslc GLSLC_PROGRAM)
find_program(SPIRV_VAL_PROGRAM spirv-val HINTS "$ENV{VULKAN_SDK}/bin")
spume_need(spirv-tools SPIRV_VAL_PROGRAM)

# Debian's Dear ImGui is a static library that leaves its font code to stb.
find_path(SPUME_IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui)
find_library(SPUME_IMGUI_LIBRARY imgui)
spume_need(libimgui-dev SPUME_IMGUI_INCLUDE_DIR SPUME_IMGUI_LIBRARY)
find_library(SPUME_STB_LIBRARY NAMES libstb.a stb)
spume_need(libstb-dev SPUME_STB_LIBRARY)
foreach(weight Regular Semibold)
    find_file(SPUME_FONT_${weight} OpenSans-${weight}.ttf
        PATH_SUFFIXES share/fonts/truetype/open-sans share/fonts/open-sans share/fonts/TTF fonts)
    spume_need(fonts-open-sans SPUME_FONT_${weight})
endforeach()

if(missing)
    list(REMOVE_DUPLICATES missing)
    list(JOIN missing " " missing)
    message(FATAL_ERROR "Spume needs more to build. On Debian or Ubuntu, run this; elsewhere, install the equivalents:\n"
        "  sudo apt-get install ${missing}")
endif()
