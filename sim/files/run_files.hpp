#pragma once

#include <array>
#include <string_view>

// The names in a run's folder.
namespace spume::run_files {

inline constexpr std::string_view scene = "scene.yaml";
inline constexpr std::string_view summary = "summary.json";
inline constexpr std::string_view report = "report.html";
inline constexpr std::string_view checkpoint = "checkpoint.spume";
inline constexpr std::string_view earlier_checkpoint = "checkpoint.earlier.spume";
inline constexpr std::string_view probes = "probes.csv";
inline constexpr std::string_view totals = "totals.csv";
inline constexpr std::string_view frame_list = "fluid.pvd";
inline constexpr std::string_view frame_file = "fluid.vtkhdf";  // in the place of that list and its frames
inline constexpr std::string_view solids_list = "solids.pvd";
inline constexpr std::string_view poses = "poses.csv";
inline constexpr std::string_view lines = "lines.csv";
inline constexpr std::string_view matrix = "pressure_matrix.mtx";
inline constexpr std::string_view right_hand_side = "pressure_rhs.mtx";
inline constexpr std::string_view solution = "pressure_solution.mtx";

// A frame is frames/fluid_00000.vtu.
inline constexpr std::string_view frames = "frames";
inline constexpr std::string_view frame_prefix = "fluid_";
inline constexpr std::string_view solids_prefix = "solids_";
inline constexpr std::string_view frame_suffix = ".vtu";
// With several ranks it is frames/fluid_00000.pvtu, which lists a piece from each:
// frames/fluid_00000_00003.vtu.
inline constexpr std::string_view pieced_frame_suffix = ".pvtu";

// Their particles in a checkpoint: checkpoints/piece_00001_00003.spume, by a serial number and the rank.
inline constexpr std::string_view checkpoint_pieces = "checkpoints";
inline constexpr std::string_view piece_prefix = "piece_";
inline constexpr std::string_view piece_suffix = ".spume";

// Copies of the meshes and tables.
inline constexpr std::string_view inputs = "inputs";

// A spectrum's files are spectra/NAME and one of these suffixes. summary.json has the names.
inline constexpr std::string_view spectra = "spectra";
inline constexpr std::string_view table_suffix = ".csv";
inline constexpr std::string_view spectrogram_suffix = ".stft.csv";
inline constexpr std::string_view picture_suffix = ".svg";
inline constexpr std::string_view not_in_names = R"(./\:*?"<>|)";

constexpr bool is_spectrum_name(std::string_view name) {
    return name.find_first_of(not_in_names) == std::string_view::npos;
}

// These, the frames, the inputs and the spectra mark a folder as taken, and are all that --overwrite removes.
inline constexpr std::array top_level{scene,           summary,     probes, totals,     frame_list,
                                      frame_file,      solids_list, poses,  lines,      matrix,
                                      right_hand_side, solution,    report, checkpoint, earlier_checkpoint};

// It stays after the run: were it removed, two runs could each lock a different file of this name.
inline constexpr std::string_view lock = ".spume.lock";

}  // namespace spume::run_files
