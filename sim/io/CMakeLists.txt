target_sources(spume_sim PRIVATE
    csv.cpp
    file_lock.cpp
    frame_writer.cpp
    output_file.cpp
    run_folder.cpp
    sample_tables.cpp
    summary.cpp
    text_file.cpp
    vtk.cpp
)
