// What Spume asks of the operating system.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace spume {

// What this process can still take, within its control group's and its own limits.
std::size_t available_host_bytes();

std::string processor_name();

// With or without its driver.
bool has_nvidia_card();

bool stderr_is_terminal();

// Once loaded, it stays until the program ends. Both throw Error with the loader's own message.
class SharedLibrary {
  public:
    explicit SharedLibrary(const std::string& file);

    template <class Signature>
    Signature* function(const char* name) const {
        return reinterpret_cast<Signature*>(symbol(name));
    }

  private:
    void* symbol(const char* name) const;

    void* handle_;
};

// Where this program's own file is, with links followed.
std::filesystem::path program_folder();

// Puts another program in this one's place, with the same arguments. Returns only the reason why it could
// not.
std::error_code become_program(const std::filesystem::path& program, char** arguments);

}  // namespace spume
