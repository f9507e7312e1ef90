# The programs find each other, their assets and the shipped scenes in their own folder. A link leads there.
include(GNUInstallDirs)
set(home lib/spume)

set_target_properties(${SPUME_PROGRAMS} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ${SPUME_PROGRAMS} RUNTIME_DEPENDENCY_SET libraries DESTINATION ${home})
if(TARGET spume_mpi)
    install(TARGETS spume_mpi DESTINATION ${home})
endif()
install(DIRECTORY configs DESTINATION ${home})
install(DIRECTORY ${PROJECT_BINARY_DIR}/assets/fonts assets/completion DESTINATION ${home}/assets)
install(FILES assets/colour_maps.yaml DESTINATION ${home}/assets)

cmake_path(RELATIVE_PATH home BASE_DIRECTORY ${CMAKE_INSTALL_BINDIR} OUTPUT_VARIABLE from_bin)
file(CREATE_LINK ${from_bin}/spume ${PROJECT_BINARY_DIR}/app/spume SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/app/spume TYPE BIN)

set(data ${CMAKE_INSTALL_DATADIR})
install(FILES assets/completion/spume.bash DESTINATION ${data}/bash-completion/completions RENAME spume)
install(FILES assets/completion/spume.zsh DESTINATION ${data}/zsh/vendor-completions RENAME _spume)
install(FILES assets/completion/spume.fish DESTINATION ${data}/fish/vendor_completions.d)

install(FILES ${PROJECT_BINARY_DIR}/scene.schema.json DESTINATION ${data}/spume)
install(FILES README.md CHANGELOG.md DESTINATION ${data}/doc/spume)
install(DIRECTORY docs DESTINATION ${data}/doc/spume)
# The manual links to the scenes.
cmake_path(RELATIVE_PATH home BASE_DIRECTORY ${data}/doc/spume OUTPUT_VARIABLE from_manual)
file(CREATE_LINK ${from_manual}/configs ${PROJECT_BINARY_DIR}/app/configs SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/app/configs DESTINATION ${data}/doc/spume)

if(SPUME_PACKAGE)
    include(${CMAKE_CURRENT_LIST_DIR}/package.cmake)
endif()
