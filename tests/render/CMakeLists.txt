target_sources(spume_tests PRIVATE camera_test.cpp colour_test.cpp mesh_test.cpp painter_test.cpp)
target_link_libraries(spume_tests PRIVATE spume_render)
