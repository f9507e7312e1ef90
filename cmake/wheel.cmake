# What pip installs: the module, with the programs and all that they look for beside them.
set_target_properties(${SPUME_PROGRAMS} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS spume_python ${SPUME_PROGRAMS} DESTINATION spume)
install(DIRECTORY configs DESTINATION spume)
install(DIRECTORY ${PROJECT_BINARY_DIR}/assets/fonts assets/completion DESTINATION spume/assets)
find_file(SPUME_PROJ_TABLE proj.db PATH_SUFFIXES share/proj REQUIRED)
install(FILES assets/colour_maps.yaml ${SPUME_PROJ_TABLE} DESTINATION spume/assets)
