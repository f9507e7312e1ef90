target_sources(spume_tests PRIVATE field_test.cpp transform_test.cpp)
