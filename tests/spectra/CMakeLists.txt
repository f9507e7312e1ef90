target_sources(spume_tests PRIVATE convergence_test.cpp field_test.cpp transform_test.cpp)
