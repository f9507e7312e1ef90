target_sources(spume_tests PRIVATE editing_test.cpp run_scene_test.cpp worker_test.cpp)
target_link_libraries(spume_tests PRIVATE spume_session)
