// Takes a batch's folder, and clears it of an earlier batch.
#pragma once

#include <deque>

#include "app/batch/cases.hpp"

namespace spume::batch {

inline constexpr std::string_view table_name = "batch.csv";
inline constexpr std::string_view convergence_name = "convergence.csv";
// It marks the folder as a batch's, and is held for work that any rank may do.
inline constexpr std::string_view lock_name = ".spume-batch.lock";

// Throws Error(ExitCode::bad_input) if the batch would replace one of its inputs, or a file of the user's.
void open_folder(const Plan& plan, bool overwrite);

// Removes what Spume wrote of the `own` cases, and of those beyond the plan's last. The rest are left to
// their own ranks, which may have started long before this one.
void clear_folder(const Plan& plan, const std::deque<std::size_t>& own);

}  // namespace spume::batch
