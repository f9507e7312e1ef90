#include "sim/io/vtk.hpp"

#include <fmt/format.h>
#include <yaml-cpp/binary.h>

#include <cmath>
#include <cstring>
#include <pugixml.hpp>

#include "sim/core/message.hpp"
#include "sim/files/run_files.hpp"
#include "sim/files/text_file.hpp"

namespace spume {
namespace {

class VtkFile {
  public:
    VtkFile(const std::filesystem::path& path, const char* type) : path_(path), text_(read_file(path)) {
        const pugi::xml_parse_result result = document_.load_buffer_inplace(text_.data(), text_.size());
        if (!result) fail(result.description());
        content_ = document_.child("VTKFile").child(type);
        if (!content_) fail(fmt::format("it holds no {}", type));
    }

    pugi::xml_node content() const { return content_; }

    [[noreturn]] void fail(std::string_view cause) const { refuse_damaged(path_, cause); }

    pugi::xml_node find(const char* section, const char* name) const {
        return content_.child("Piece").child(section).find_child_by_attribute("DataArray", "Name", name);
    }

    // `Value` is a number or a Vec3.
    template <class Value>
    std::vector<Value> array(const char* section, const char* name) const {
        return array<Value>(section, name, count_of("NumberOfPoints"));
    }

    std::size_t count_of(const char* things) const {
        return content_.child("Piece").attribute(things).as_uint();
    }

    template <class Value>
    std::vector<Value> array(const char* section, const char* name, std::size_t count) const {
        const pugi::xml_node node = find(section, name);
        const std::string_view type = node.attribute("type").value();
        if (type == "Float32") return decode<float, Value>(node, count, name);
        if (type == "Float64") return decode<double, Value>(node, count, name);
        if (type == "UInt32" || type == "Int32") return decode<std::uint32_t, Value>(node, count, name);
        fail(fmt::format("it has no array '{}' of a type that Spume writes", name));
    }

  private:
    template <class Number, class Value>
    std::vector<Value> decode(pugi::xml_node node, std::size_t count, const char* name) const {
        using Stored = std::conditional_t<std::is_same_v<Value, Vec3>, glm::vec<3, Number>, Number>;
        constexpr std::size_t header = sizeof(std::uint64_t);
        const std::vector<unsigned char> bytes = YAML::DecodeBase64(node.child_value());
        if (bytes.size() != header + count * sizeof(Stored)) {
            fail(fmt::format("the array '{}' does not hold {} plain values", name, count));
        }
        std::vector<Value> values(count);
        for (std::size_t index = 0; index < count; ++index) {
            Stored stored{};
            std::memcpy(&stored, &bytes[header + index * sizeof stored], sizeof stored);
            values[index] = static_cast<Value>(stored);
        }
        return values;
    }

    std::filesystem::path path_;
    std::string text_;
    pugi::xml_document document_;
    pugi::xml_node content_;
};

Frame read_piece(const std::filesystem::path& path) {
    const VtkFile file(path, "UnstructuredGrid");
    Frame frame{.id = file.array<std::uint32_t>("PointData", "id"),
                .position = file.array<Vec3>("Points", "position"),
                .velocity = file.array<Vec3>("PointData", "velocity"),
                .pressure = file.array<double>("PointData", "pressure"),
                .density = file.array<double>("PointData", "density"),
                .material = file.array<std::uint32_t>("PointData", "material")};
    for (const pugi::xml_node node : file.content().child("Piece").child("PointData").children("DataArray")) {
        const std::string name = node.attribute("Name").value();
        if (!is_in_every_frame(name) && node.attribute("NumberOfComponents").empty())
            frame.arrays.push_back({name, 1, file.array<double>("PointData", name.c_str())});
    }
    return frame;
}

void append_piece(const Frame& piece, Frame& frame) {
    const auto append = [](const auto& more, auto& values) {
        values.insert(values.end(), more.begin(), more.end());
    };
    append(piece.id, frame.id);
    append(piece.position, frame.position);
    append(piece.velocity, frame.velocity);
    append(piece.pressure, frame.pressure);
    append(piece.density, frame.density);
    append(piece.material, frame.material);
    for (FrameArray& array : frame.arrays) append(piece.array(array.name), array.values);
}

}  // namespace

void refuse_damaged(const std::filesystem::path& path, std::string_view cause) {
    scene_file::refuse(path.string(),
                       fmt::format("the file is damaged, or another program has rewritten it ({}); repeat "
                                   "the run, or restore the file",
                                   cause));
}

std::vector<std::filesystem::path> pieces_of(const std::filesystem::path& path) {
    if (path.extension() != run_files::pieced_frame_suffix) return {path};
    const VtkFile list(path, "PUnstructuredGrid");
    std::vector<std::filesystem::path> pieces;
    for (const pugi::xml_node node : list.content().children("Piece"))
        pieces.push_back(path.parent_path() / node.attribute("Source").value());
    return pieces;
}

Frame read_vtu(const std::filesystem::path& path) {
    std::optional<Frame> frame;
    for (const std::filesystem::path& file : pieces_of(path)) {
        Frame piece = read_piece(file);
        frame ? append_piece(piece, *frame) : void(frame = std::move(piece));
    }
    const auto is_short = [&](const FrameArray& array) { return array.values.size() != frame->id.size(); };
    if (!frame || std::ranges::any_of(frame->arrays, is_short))
        refuse_damaged(path, "its pieces do not match");
    return std::move(*frame);
}

std::optional<SolidsFrame> read_loaded_solids(const std::filesystem::path& path) {
    const VtkFile file(path, "UnstructuredGrid");
    if (!file.find("PointData", "max_pressure")) return std::nullopt;
    SolidsFrame frame{.surface = {file.array<Vec3>("Points", "position"), {}},
                      .solid = file.array<std::uint32_t>("PointData", "solid"),
                      .pressure = file.array<double>("PointData", "pressure"),
                      .max_pressure = file.array<double>("PointData", "max_pressure")};
    const auto ends = file.array<std::uint32_t>("Cells", "offsets", file.count_of("NumberOfCells"));
    const auto points = file.array<std::uint32_t>("Cells", "connectivity", ends.empty() ? 0 : ends.back());
    if (!std::ranges::is_sorted(ends) ||
        std::ranges::any_of(points, [&](std::uint32_t point) { return point >= frame.solid.size(); }))
        file.fail("a cell names a point that it lacks");
    for (std::uint32_t first = 0; const std::uint32_t end : ends) {
        if (end - first == 3)
            frame.surface.triangles.push_back({points[first], points[first + 1], points[first + 2]});
        if (end - first == 2) frame.segments.push_back({points[first], points[first + 1]});
        first = end;
    }
    return frame;
}

std::vector<PvdEntry> read_pvd(const std::filesystem::path& path) {
    const VtkFile file(path, "Collection");
    std::vector<PvdEntry> entries;
    for (const pugi::xml_node node : file.content().children("DataSet")) {
        entries.push_back({node.attribute("timestep").as_double(NAN), node.attribute("file").value()});
        if (!std::isfinite(entries.back().time)) file.fail("a frame has no time");
    }
    return entries;
}

}  // namespace spume
