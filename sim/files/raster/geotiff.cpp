// GeoTIFF, with libtiff and libgeotiff.
#include <fmt/format.h>
#include <geo_normalize.h>
#include <geotiffio.h>
#include <proj.h>
#include <xtiffio.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>

#include "sim/core/error.hpp"
#include "sim/core/platform/platform.hpp"
#include "sim/files/cells.hpp"
#include "sim/files/raster/raster.hpp"

namespace spume {
namespace {

[[noreturn]] void refuse_tiff(const std::string& problem) {
    throw Error(ExitCode::bad_input, problem);
}

// Stands in for a file.
struct TiffBytes {
    std::string_view bytes;
    toff_t place = 0;

    static tmsize_t read(thandle_t handle, void* out, tmsize_t count) {
        TiffBytes& file = *static_cast<TiffBytes*>(handle);
        if (file.place >= file.bytes.size()) return 0;
        const std::size_t copied = file.bytes.copy(static_cast<char*>(out), count, file.place);
        file.place += copied;
        return static_cast<tmsize_t>(copied);
    }
    static toff_t size(thandle_t handle) { return static_cast<TiffBytes*>(handle)->bytes.size(); }
    static toff_t seek(thandle_t handle, toff_t offset, int from) {
        toff_t& place = static_cast<TiffBytes*>(handle)->place;
        return place = offset + (from == SEEK_CUR ? place : from == SEEK_END ? size(handle) : 0);
    }
};

template <class Value>
Value field_of(TIFF* tiff, ttag_t tag) {
    Value value{};
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

template <class Sample>
float sample_at(const std::byte* bytes) {
    Sample sample;
    std::memcpy(&sample, bytes, sizeof sample);
    return static_cast<float>(sample);
}

auto sample_reader(TIFF* tiff) {
    const auto format = field_of<std::uint16_t>(tiff, TIFFTAG_SAMPLEFORMAT);
    const auto bits = field_of<std::uint16_t>(tiff, TIFFTAG_BITSPERSAMPLE);
    const bool is_signed = format == SAMPLEFORMAT_INT;
    if (field_of<std::uint16_t>(tiff, TIFFTAG_SAMPLESPERPIXEL) == 1) {
        if (format == SAMPLEFORMAT_IEEEFP && bits == 32) return sample_at<float>;
        if (format == SAMPLEFORMAT_IEEEFP && bits == 64) return sample_at<double>;
        if (bits == 8) return is_signed ? sample_at<std::int8_t> : sample_at<std::uint8_t>;
        if (bits == 16 && format != SAMPLEFORMAT_IEEEFP)
            return is_signed ? sample_at<std::int16_t> : sample_at<std::uint16_t>;
        if (bits == 32) return is_signed ? sample_at<std::int32_t> : sample_at<std::uint32_t>;
    }
    refuse_tiff("it is a picture, or has several bands; export the elevations alone, as Float32");
}

// GDAL keeps it in a tag of its own, as text.
float no_data_in(TIFF* tiff) {
    const TIFFField* field = TIFFFindField(tiff, TIFFTAG_GDAL_NODATA, TIFF_ANY);
    std::uint32_t count = 0;
    const char* text = nullptr;
    if (field != nullptr && TIFFFieldPassCount(field) != 0)
        TIFFGetField(tiff, TIFFTAG_GDAL_NODATA, &count, &text);
    if (field != nullptr && TIFFFieldPassCount(field) == 0) TIFFGetField(tiff, TIFFTAG_GDAL_NODATA, &text);
    return static_cast<float>(text == nullptr ? -9999 : number_in(std::string(trimmed(text))).value_or(NAN));
}

// A strip is read as a tile as wide as the image.
void read_samples(TIFF* tiff, Raster& raster) {
    const auto read_sample = sample_reader(tiff);
    const std::size_t sample_bytes = field_of<std::uint16_t>(tiff, TIFFTAG_BITSPERSAMPLE) / 8;
    const float no_data = no_data_in(tiff);
    const bool is_tiled = TIFFIsTiled(tiff) != 0;
    const std::size_t width = is_tiled ? field_of<std::uint32_t>(tiff, TIFFTAG_TILEWIDTH) : raster.columns;
    const std::size_t height =
        is_tiled ? field_of<std::uint32_t>(tiff, TIFFTAG_TILELENGTH)
                 : std::min<std::size_t>(field_of<std::uint32_t>(tiff, TIFFTAG_ROWSPERSTRIP), raster.rows);
    const std::string damaged =
        "it is damaged or cut off, or its compression is unknown; export it again, with DEFLATE or LZW";
    if (width * height == 0 || width * height > 4 * raster.heights.size() + (1 << 24)) refuse_tiff(damaged);
    std::vector<std::byte> tile(width * height * sample_bytes);
    const auto lay_tile = [&](std::size_t top, std::size_t left) {
        for (std::size_t row = top; row < std::min(top + height, raster.rows); ++row) {
            for (std::size_t column = left; column < std::min(left + width, raster.columns); ++column) {
                const float value = read_sample(&tile[((row - top) * width + column - left) * sample_bytes]);
                if (value != no_data) raster.heights[row * raster.columns + column] = value;
            }
        }
    };
    const auto decode = is_tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
    std::uint32_t index = 0;
    for (std::size_t top = 0; top < raster.rows; top += height) {
        for (std::size_t left = 0; left < raster.columns; left += width, ++index) {
            // GDAL leaves out a tile that has no data.
            if (TIFFGetStrileOffset(tiff, index) == 0) continue;
            if (decode(tiff, index, tile.data(), std::ssize(tile)) < 0) refuse_tiff(damaged);
            lay_tile(top, left);
        }
    }
}

void ignore_message(GTIF* /*keys*/, int /*level*/, const char* /*format*/, ...) {}

void read_georeference(TIFF* tiff, Raster& raster) {
    const std::unique_ptr<GTIF, decltype(&GTIFFree)> keys(GTIFNewEx(tiff, ignore_message, nullptr), GTIFFree);
    if (!keys) refuse_tiff("its keys of georeference are damaged; export it again");
    // A wheel brings PROJ's table of projections along, since the system may have none.
    if (const std::filesystem::path own = program_folder() / "assets" / "proj.db"; exists(own))
        proj_context_set_database_path(static_cast<PJ_CONTEXT*>(GTIFGetPROJContext(keys.get(), 1, nullptr)),
                                       own.c_str(), nullptr, nullptr);
    const auto key = [&](geokey_t name) {
        unsigned short value = 0;
        GTIFKeyGetSHORT(keys.get(), name, &value, 0, 1);
        return value;
    };
    const auto place = [&, middle = key(GTRasterTypeGeoKey) == RasterPixelIsPoint ? 0.0 : 0.5](double column,
                                                                                               double row) {
        glm::dvec2 point(column + middle, row + middle);
        if (GTIFImageToPCS(keys.get(), &point.x, &point.y) == 0)
            refuse_tiff("this TIFF does not say where it lies; export it as a GeoTIFF");
        return point;
    };
    raster.first = place(0, 0);
    raster.step = place(1, 1) - raster.first;
    if (!(raster.step.x > 0 && std::abs(raster.step.y) > 0) || place(0, 1).x != raster.first.x ||
        place(1, 0).y != raster.first.y)
        refuse_tiff("its grid is turned or mirrored against the map's axes; resample it with north up");

    raster.is_in_degrees = key(GTModelTypeGeoKey) == ModelTypeGeographic;
    const std::unique_ptr<GTIFDefn, decltype(&GTIFFreeDefn)> system(GTIFAllocDefn(), GTIFFreeDefn);
    if (!raster.is_in_degrees && GTIFGetDefn(keys.get(), system.get()) != 0 && system->UOMLengthInMeters > 0)
        raster.metres_in_unit = system->UOMLengthInMeters;
    raster.metres_in_height_unit = raster.metres_in_unit;
    if (const int unit = key(VerticalUnitsGeoKey); unit != 0)
        GTIFGetUOMLengthInfoEx(GTIFGetPROJContext(keys.get(), 1, nullptr), unit, nullptr,
                               &raster.metres_in_height_unit);
}

}  // namespace

Raster read_geotiff(std::string_view bytes) {
    XTIFFInitialize();
    TIFFSetErrorHandler(nullptr);
    TIFFSetWarningHandler(nullptr);
    TiffBytes file{bytes};
    const std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff(
        TIFFClientOpen(
            "terrain", "r", &file, TiffBytes::read, TiffBytes::read, TiffBytes::seek,
            [](thandle_t) { return 0; }, TiffBytes::size, nullptr, nullptr),
        TIFFClose);
    if (!tiff) refuse_tiff("it is damaged or cut off; export or copy it again");
    Raster raster(field_of<std::uint32_t>(tiff.get(), TIFFTAG_IMAGEWIDTH),
                  field_of<std::uint32_t>(tiff.get(), TIFFTAG_IMAGELENGTH));
    read_georeference(tiff.get(), raster);
    read_samples(tiff.get(), raster);
    return raster;
}

}  // namespace spume
