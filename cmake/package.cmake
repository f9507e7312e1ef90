# A .deb and a tarball, made on Debian. They carry the libraries whose versions differ between distributions.

# Drivers share these with Spume, and need the system's own.
set(system_libraries "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+|z|X11)\\.so")
# With PROJ and its database of projections, it would bring dozens more. So would curl, which HDF5 links.
list(APPEND system_libraries "^lib(geotiff|tiff|proj|curl|crypto)\\.so")
install(RUNTIME_DEPENDENCY_SET libraries PRE_EXCLUDE_REGEXES ${system_libraries} DESTINATION ${home}/libraries)
set_target_properties(${SPUME_PROGRAMS} PROPERTIES INSTALL_RPATH "$ORIGIN/libraries" INSTALL_RPATH_USE_LINK_PATH OFF)
foreach(program ${SPUME_PROGRAMS})
    # Unlike a RUNPATH, an RPATH also serves what the libraries need in turn.
    target_link_options(${program} PRIVATE LINKER:--disable-new-dtags)
endforeach()

if(TARGET spume-view)
    set(viewer_packages libglfw3)
endif()
foreach(package IN ITEMS ${viewer_packages}
        fonts-open-sans libassimp5 libcli11-dev libcsv3 libdraco7 libfmt-dev libglm-dev libimgui-dev libkissfft-dev
        libgomp1 libminizip1 libmuparser-dev libpugixml-dev libstb-dev libtbb12 libtinyobjloader-dev libvulkan-volk-dev libyaml-cpp-dev
        nlohmann-json3-dev libqhull-r8.0 libhdf5-dev libaec0)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${data}/doc/spume/licences RENAME ${package})
endforeach()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME spume)
set(CPACK_PACKAGE_CONTACT "The Spume project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Simulates liquids with smoothed particle hydrodynamics")
set(CPACK_PACKAGE_DESCRIPTION "A solver for CUDA, Vulkan and the CPU, with a viewer, batches and reports.")
set(CPACK_PACKAGE_FILE_NAME spume-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
# dpkg-shlibdeps would also ask for the libraries that the package carries, by Debian 12's names.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= 2.36), libstdc++6 (>= 12), libx11-6, zlib1g, libgeotiff5, libtiff6, libcurl4")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libvulkan1, mesa-vulkan-drivers | vulkan-icd")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS openmpi-bin)
include(CPack)
