#include "backends/cpu/cpu_backend.hpp"
#include "python/bindings/bindings.hpp"
#include "sim/api/version.hpp"
#include "sim/core/error.hpp"
#include "sim/core/platform/platform.hpp"

namespace spume::python {
namespace {

void raise_error(ExitCode code, const char* message) {
    const nb::object error =
        nb::module_::import_("spume._errors").attr("error_for")(static_cast<int>(code), text_of(message));
    PyErr_SetObject(error.type().ptr(), error.ptr());
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
    try {
        std::rethrow_exception(thrown);
    } catch (const nb::python_error&) {
        throw;
    } catch (const nb::builtin_exception&) {
        throw;
    } catch (const Error& error) {
        raise_error(error.code(), error.what());
    } catch (const std::bad_alloc&) {
        raise_error(ExitCode::unavailable, "the host is out of memory; use a larger spacing");
    } catch (const std::exception& error) {
        raise_error(ExitCode::failure, error.what());
    }
}

}  // namespace

nb::str text_of(std::string_view bytes) {
    return nb::str(nb::bytes(bytes.data(), bytes.size()).attr("decode")("utf-8", "replace"));
}

nb::list texts_of(const std::vector<std::string>& lines) {
    nb::list texts;
    for (const std::string& line : lines) texts.append(text_of(line));
    return texts;
}

nb::dict arrays_of(const Frame& frame, VtuPrecision precision) {
    const auto reals = [](Precision wanted, std::span<const double> values, std::size_t components = 1) {
        return wanted == Precision::fp32 ? array_of<float>(values, components)
                                         : array_of<double>(values, components);
    };
    nb::dict arrays;
    arrays["position"] = reals(precision.points, numbers_in(frame.position), 3);
    arrays["velocity"] = reals(precision.fields, numbers_in(frame.velocity), 3);
    arrays["pressure"] = reals(precision.fields, frame.pressure);
    arrays["density"] = reals(precision.fields, frame.density);
    arrays["id"] = array_of<std::uint32_t>(std::span(frame.id));
    arrays["material"] = array_of<std::uint32_t>(std::span(frame.material));
    for (const FrameArray& array : frame.arrays)
        arrays[text_of(array.name)] = reals(precision.fields, array.values, array.components);
    return arrays;
}

}  // namespace spume::python

// NOLINTNEXTLINE(performance-unnecessary-value-param)
NB_MODULE(_core, module) {
    using namespace spume::python;
    spume::limit_threads(spume::usable_cores());
    // What a notebook still holds at its end is no leak.
    nb::set_leak_warnings(false);
    nb::register_exception_translator(translate);
    module.attr("version") = spume::version();
    bind_scenes(module);
    bind_pictures(module);
    bind_simulations(module);
    bind_results(module);
}
