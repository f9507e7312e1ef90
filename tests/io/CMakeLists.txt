target_sources(spume_tests PRIVATE
    folder_test.cpp
    frames_test.cpp
    readers_test.cpp
)
