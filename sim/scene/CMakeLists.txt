target_sources(spume_sim PRIVATE
    defaults.cpp
    document.cpp
    entry.cpp
    formula.cpp
    keys.cpp
    load.cpp
    message.cpp
    overrides.cpp
    probe_columns.cpp
    read_contents.cpp
    read_shape.cpp
    read_view.cpp
    save.cpp
    shape.cpp
    validate.cpp
    warnings.cpp
)
