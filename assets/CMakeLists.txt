# Gathers the folder `assets` beside the programs. The fonts are Open Sans, from the system's package.
configure_file(colour_maps.yaml colour_maps.yaml COPYONLY)
foreach(shell bash zsh fish)
    configure_file(completion/spume.${shell} completion/spume.${shell} COPYONLY)
endforeach()
foreach(weight Regular Semibold)
    configure_file(${SPUME_FONT_${weight}} fonts/OpenSans-${weight}.ttf COPYONLY)
endforeach()
