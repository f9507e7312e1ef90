# Fails if one of FILES includes a file of the project that is in none of the folders VISIBLE.
list(JOIN VISIBLE "|" folders)
list(JOIN VISIBLE ", " names)
foreach(file IN LISTS FILES)
    file(STRINGS ${file} lines REGEX "^ *# *include *(\"|<(sim|app|backends|render|tests|vulkan)/)")
    foreach(line IN LISTS lines)
        if(NOT line MATCHES "^[ #]*include *[\"<](${folders})/" OR line MATCHES "/\\.\\./")
            message(SEND_ERROR "${file}: ${line} is above its layer, which sees only ${names}. "
                "Move what they share into a lower layer; CMakeLists.txt has their order.")
        endif()
    endforeach()
endforeach()
