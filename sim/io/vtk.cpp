#include "sim/io/vtk.hpp"

#include <fmt/format.h>
#include <yaml-cpp/binary.h>

#include <bit>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "sim/core/platform/output_file.hpp"
#include "sim/files/text_file.hpp"

namespace spume {
namespace {

constexpr std::string_view byte_order =
    std::endian::native == std::endian::little ? "LittleEndian" : "BigEndian";
constexpr std::uint8_t vertex_cell_type = 1;
constexpr std::uint8_t triangle_cell_type = 5;

template <class Number>
std::string type_name() {
    const std::string_view integer = std::is_signed_v<Number> ? "Int" : "UInt";
    return fmt::format("{}{}", std::is_floating_point_v<Number> ? "Float" : integer, 8 * sizeof(Number));
}

// Encodes numbers a block at a time, so that no array is ever copied whole.
class Base64Stream {
  public:
    explicit Base64Stream(OutputFile& file) : file_(file) {}

    template <class Number>
    void put(Number number) {
        std::memcpy(block_.data() + used_, &number, sizeof number);
        used_ += sizeof number;
        if (used_ == block_bytes) flush();
    }

    void flush() {
        file_.write(YAML::EncodeBase64(block_.data(), used_));
        used_ = 0;
    }

  private:
    // A multiple of 3, so that only the last block is padded, and of 8, so that no number spans two blocks.
    static constexpr std::size_t block_bytes = std::size_t{3} * 8 * 2048;

    OutputFile& file_;
    std::vector<unsigned char> block_ = std::vector<unsigned char>(block_bytes);
    std::size_t used_ = 0;
};

// `value_at(i)` is a scalar or a Vec3; it is stored as Number.
template <class Number, class ValueAt>
void write_array(OutputFile& file, std::string_view name, std::size_t count, ValueAt value_at) {
    constexpr bool is_vector = std::is_same_v<decltype(value_at(0)), Vec3>;
    constexpr int components = is_vector ? 3 : 1;

    // Told of one component, meshio would return a column instead of a flat array.
    file.write(fmt::format(R"(<DataArray Name="{}" type="{}"{} format="binary">)", name, type_name<Number>(),
                           is_vector ? R"( NumberOfComponents="3")" : ""));
    Base64Stream stream(file);
    stream.put(std::uint64_t{count * components * sizeof(Number)});
    for (std::size_t i = 0; i < count; ++i) {
        const auto value = value_at(i);
        if constexpr (is_vector) {
            for (int axis = 0; axis < components; ++axis) stream.put(static_cast<Number>(value[axis]));
        } else {
            stream.put(static_cast<Number>(value));
        }
    }
    stream.flush();
    file.write("</DataArray>\n");
}

template <class Number, class Value>
void write_array(OutputFile& file, std::string_view name, const std::vector<Value>& values) {
    write_array<Number>(file, name, values.size(), [data = values.data()](std::size_t i) { return data[i]; });
}

template <class Value>
void write_reals(OutputFile& file, std::string_view name, const std::vector<Value>& values,
                 Precision precision) {
    if (precision == Precision::fp32) {
        write_array<float>(file, name, values);
    } else {
        write_array<double>(file, name, values);
    }
}

void write_fields(OutputFile& file, const Frame& frame, Precision precision) {
    file.write("<PointData Scalars=\"pressure\" Vectors=\"velocity\">\n");
    write_array<std::uint32_t>(file, "id", frame.id);
    write_reals(file, "velocity", frame.velocity, precision);
    write_reals(file, "pressure", frame.pressure, precision);
    write_reals(file, "density", frame.density, precision);
    write_array<std::uint32_t>(file, "material", frame.material);
    for (const auto& [name, components, values] : frame.arrays) {
        std::vector<Vec3> vectors(components == 3 ? values.size() / 3 : 0);
        for (std::size_t i = 0; i < vectors.size(); ++i)
            vectors[i] = {values[3 * i], values[3 * i + 1], values[3 * i + 2]};
        components == 3 ? write_reals(file, name, vectors, precision)
                        : write_reals(file, name, values, precision);
    }
    file.write("</PointData>\n");
}

void write_points(OutputFile& file, const std::vector<Vec3>& points, Precision precision) {
    file.write("<Points>\n");
    write_reals(file, "position", points, precision);
    file.write("</Points>\n");
}

// The first `count` cells are of this type, and the rest are lines.
template <class PointAt>
void write_cells(OutputFile& file, std::size_t count, std::uint8_t type, std::size_t corners,
                 std::size_t lines, PointAt point_at) {
    constexpr std::uint8_t line_cell_type = 3;
    const auto end_of = [&](std::size_t cells) {
        return corners * std::min(cells, count) + 2 * (std::max(cells, count) - count);
    };
    file.write("<Cells>\n");
    write_array<std::int32_t>(file, "connectivity", end_of(count + lines), point_at);
    write_array<std::int32_t>(file, "offsets", count + lines, [&](std::size_t i) { return end_of(i + 1); });
    write_array<std::uint8_t>(file, "types", count + lines,
                              [&](std::size_t i) { return i < count ? type : line_cell_type; });
    file.write("</Cells>\n");
}

// Opens the root element and its only child, both of which name the type.
std::string opening(std::string_view type) {
    return fmt::format(
        "<?xml version=\"1.0\"?>\n"
        "<VTKFile type=\"{0}\" version=\"1.0\" byte_order=\"{1}\" header_type=\"UInt64\">\n"
        "<{0}>\n",
        type, byte_order);
}

void write_grid(const std::filesystem::path& path, std::size_t points, std::size_t cells,
                const std::function<void(OutputFile&)>& fill) {
    write_atomically(path, [&](OutputFile& file) {
        file.write(opening("UnstructuredGrid"));
        file.write(fmt::format("<Piece NumberOfPoints=\"{}\" NumberOfCells=\"{}\">\n", points, cells));
        fill(file);
        file.write("</Piece>\n</UnstructuredGrid>\n</VTKFile>\n");
    });
}

}  // namespace

void write_vtu(const std::filesystem::path& path, const Frame& frame, VtuPrecision precision) {
    const std::size_t count = frame.position.size();
    write_grid(path, count, count, [&](OutputFile& file) {
        write_fields(file, frame, precision.fields);
        write_points(file, frame.position, precision.points);
        write_cells(file, count, vertex_cell_type, 1, 0, [](std::size_t i) { return i; });
    });
}

void write_vtu(const std::filesystem::path& path, const SolidsFrame& frame, VtuPrecision precision) {
    const std::vector<Triangle>& triangles = frame.surface.triangles;
    write_grid(path, frame.solid.size(), triangles.size() + frame.segments.size(), [&](OutputFile& file) {
        file.write(fmt::format("<PointData{} Vectors=\"velocity\">\n",
                               frame.pressure.empty() ? "" : R"( Scalars="pressure")"));
        write_array<std::uint32_t>(file, "solid", frame.solid);
        write_reals(file, "velocity", frame.velocity, precision.fields);
        if (!frame.pressure.empty()) {
            write_reals(file, "pressure", frame.pressure, precision.fields);
            write_reals(file, "shear_stress", frame.shear_stress, precision.fields);
            write_reals(file, "max_pressure", frame.max_pressure, precision.fields);
        }
        file.write("</PointData>\n");
        write_points(file, frame.surface.vertices, precision.points);
        write_cells(file, triangles.size(), triangle_cell_type, 3, frame.segments.size(), [&](std::size_t i) {
            const std::size_t end = i - 3 * triangles.size();
            return i < 3 * triangles.size() ? triangles[i / 3][i % 3] : frame.segments[end / 2][end % 2];
        });
    });
}

void write_pvtu(const std::filesystem::path& path, const std::vector<std::string>& pieces, const Frame& frame,
                VtuPrecision precision) {
    const auto reals = [](Precision stored) {
        return stored == Precision::fp32 ? type_name<float>() : type_name<double>();
    };
    std::string text =
        opening("PUnstructuredGrid") + "<PPointData Scalars=\"pressure\" Vectors=\"velocity\">\n";
    const auto add = [&](std::string_view name, const std::string& type, std::size_t components = 1) {
        text += fmt::format("<PDataArray Name=\"{}\" type=\"{}\" NumberOfComponents=\"{}\"/>\n", name, type,
                            components);
    };
    for (const char* name : {"id", "material"}) add(name, type_name<std::uint32_t>());
    for (const char* name : {"pressure", "density"}) add(name, reals(precision.fields));
    add("velocity", reals(precision.fields), 3);
    for (const FrameArray& array : frame.arrays) add(array.name, reals(precision.fields), array.components);
    text += "</PPointData>\n<PPoints>\n";
    add("position", reals(precision.points), 3);
    text += "</PPoints>\n";
    for (const std::string& piece : pieces) text += fmt::format("<Piece Source=\"{}\"/>\n", piece);
    write_text_file(path, text + "</PUnstructuredGrid>\n</VTKFile>\n");
}

void write_pvd(const std::filesystem::path& path, const std::vector<PvdEntry>& entries) {
    std::string text = opening("Collection");
    for (const PvdEntry& entry : entries) {
        text += fmt::format("<DataSet timestep=\"{}\" file=\"{}\"/>\n", entry.time, entry.file);
    }
    write_text_file(path, text + "</Collection>\n</VTKFile>\n");
}

}  // namespace spume
