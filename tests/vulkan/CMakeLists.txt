target_sources(spume_tests PRIVATE
    backend_test.cpp
    double_math_test.cpp
    requirements_test.cpp
    survey_test.cpp)
target_link_libraries(spume_tests PRIVATE spume_vulkan)
