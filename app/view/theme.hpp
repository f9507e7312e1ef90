#pragma once

#include <imgui.h>

namespace spume::view {

namespace colours {
inline constexpr ImU32 panel = IM_COL32(27, 33, 44, 255);
inline constexpr ImU32 well = IM_COL32(19, 24, 33, 255);
inline constexpr ImU32 shade = IM_COL32(36, 41, 50, 255);
inline constexpr ImU32 control = IM_COL32(45, 54, 70, 255);
inline constexpr ImU32 hovered = IM_COL32(60, 72, 93, 255);
inline constexpr ImU32 accent = IM_COL32(38, 118, 204, 255);
inline constexpr ImU32 text = IM_COL32(226, 232, 240, 255);
inline constexpr ImU32 quiet_text = IM_COL32(146, 158, 178, 255);
inline constexpr ImU32 warning = IM_COL32(244, 190, 96, 255);
inline constexpr ImU32 alarm = IM_COL32(255, 122, 112, 255);
}  // namespace colours

void apply_theme(float scale);

}  // namespace spume::view
