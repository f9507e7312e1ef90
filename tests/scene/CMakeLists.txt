target_sources(spume_tests PRIVATE keys_test.cpp load_test.cpp motion_test.cpp refusal_test.cpp shape_test.cpp waves_test.cpp)
