// Some damaged files make Assimp crash, loop or take all memory, such as a 3MF object that contains itself.
// A compressed file cannot be checked beforehand, so Assimp runs in a child process.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>

#include "sim/core/platform/platform.hpp"
#include "sim/shapes/mesh/damage.hpp"
#include "sim/shapes/mesh/formats.hpp"

namespace spume::mesh {
namespace {

// Down the pipe in the child, and out of it in the parent.
bool pass_drawing(std::FILE* pipe, bool is_child, Drawing& drawing, std::string& problem) {
    const auto pass = [&](auto* data, std::size_t count) {
        return (is_child ? std::fwrite(data, sizeof *data, count, pipe)
                         : std::fread(data, sizeof *data, count, pipe)) == count;
    };
    const auto pass_list = [&](auto& list) {
        std::size_t size = list.size();
        if (!pass(&size, 1)) return false;
        list.resize(size);
        return size == 0 || pass(list.data(), size);
    };
    return pass_list(problem) && pass_list(drawing.surface.vertices) &&
           pass_list(drawing.surface.triangles) && pass(&drawing.largest_float, 1);
}

void limit_child(std::size_t file_bytes) {
    std::size_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    const std::size_t memory = std::min((std::size_t{512} << 20) + 100 * file_bytes, available_host_bytes());
    for (const auto& [kind, most] :
         {std::pair(RLIMIT_AS, pages * getpagesize() + memory),
          std::pair(RLIMIT_CPU, 10 + file_bytes / 500'000), std::pair(RLIMIT_CORE, 0UL)}) {
        const rlimit limit{most, most};
        setrlimit(kind, &limit);  // It fails only under a lower limit.
    }
    close(STDOUT_FILENO);  // A failed assertion would print what the parent has buffered.
    close(STDERR_FILENO);
}

}  // namespace

Drawing read_in_isolation(std::size_t file_bytes, const std::function<Drawing()>& read) {
    std::array<int, 2> ends{};
    const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
    if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start to read a mesh");
    const bool is_child = child == 0;
    close(ends[is_child ? 0 : 1]);
    std::FILE* stream = is_child ? fdopen(ends[1], "w") : fdopen(ends[0], "r");
    Drawing drawing;
    std::string problem;
    if (is_child) {
        try {
            limit_child(file_bytes);
            drawing = read();
        } catch (const Error& error) {
            problem = error.what();
        } catch (const std::exception& error) {
            problem = fmt::format("it is damaged, cut off or too large ({:.150}); export it again, or as STL",
                                  error.what());
        }
    }
    const bool is_whole = pass_drawing(stream, is_child, drawing, problem);
    std::fclose(stream);
    if (is_child) _exit(0);
    waitpid(child, nullptr, 0);
    if (!is_whole) refuse("it is damaged or too large, and broke the reader; export it again, or as STL");
    if (!problem.empty()) refuse(problem);
    return drawing;
}

}  // namespace spume::mesh
