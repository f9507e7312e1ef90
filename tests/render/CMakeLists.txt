target_sources(spume_tests PRIVATE camera_test.cpp colour_test.cpp mesh_test.cpp plot_test.cpp renderer_test.cpp)
target_link_libraries(spume_tests PRIVATE spume_report)
