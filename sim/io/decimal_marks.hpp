// Tells whether the points and commas in a table's numbers are decimal marks.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace spume {

class DecimalMarks {
  public:
    struct Doubt {
        std::size_t line = 0;
        std::string cell;
        std::string reason;
    };

    DecimalMarks(std::size_t columns, char separator) : columns_(columns), separator_(separator) {}

    void see(std::size_t column, const std::string& number, std::size_t line);
    // Once all numbers have been seen.
    std::optional<Doubt> doubt_about(std::size_t column) const;

  private:
    struct Mark {
        std::size_t line = 0;  // of its first use; 0 for none
        std::string cell;
        bool is_decimal = false;  // somewhere it cannot be a thousands separator
    };
    struct Usage {
        Mark point;
        Mark comma;
        bool has_bare_hundreds = false;
    };

    std::vector<Usage> columns_;
    char separator_;
};

}  // namespace spume
