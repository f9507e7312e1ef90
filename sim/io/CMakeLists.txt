target_sources(spume_sim PRIVATE
    background.cpp
    csv.cpp
    file_lock.cpp
    frame_writer.cpp
    output_file.cpp
    owned_files.cpp
    run_folder.cpp
    sample_tables.cpp
    series_file.cpp
    spectrum_tables.cpp
    summary.cpp
    table.cpp
    text_file.cpp
    vtk.cpp
    vtk_reader.cpp
)
