# Gathers the folder `assets` beside the programs. The fonts are Open Sans, from the system's package.
configure_file(colour_maps.yaml colour_maps.yaml COPYONLY)
foreach(weight Regular Semibold)
    find_file(SPUME_FONT_${weight} OpenSans-${weight}.ttf REQUIRED
        PATH_SUFFIXES share/fonts/truetype/open-sans share/fonts/open-sans share/fonts/TTF fonts)
    configure_file(${SPUME_FONT_${weight}} fonts/OpenSans-${weight}.ttf COPYONLY)
endforeach()

install(FILES colour_maps.yaml DESTINATION ${SPUME_INSTALL_DIR}/assets)
install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/fonts DESTINATION ${SPUME_INSTALL_DIR}/assets)
