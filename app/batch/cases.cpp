#include "app/batch/cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "sim/core/message.hpp"
#include "sim/files/cells.hpp"
#include "sim/scene_file/load.hpp"

namespace spume::batch {

namespace {

// Commas within brackets or quotes do not split.
std::vector<std::string> values_in(const std::string& list, const std::string& option) {
    std::vector<std::string> values(1);
    int depth = 0;
    char quote = 0;
    for (const char c : list) {
        if (quote != 0) {
            if (c == quote) quote = 0;
        } else if (c == '"' || (c == '\'' && (values.back().empty() || depth > 0))) {
            quote = c;
        } else if (c == ',' && depth == 0) {
            values.emplace_back();
            continue;
        } else {
            depth += static_cast<int>(std::ranges::count("([{", c) - std::ranges::count(")]}", c));
        }
        values.back() += c;
    }
    if (depth != 0 || quote != 0) scene_file::refuse(option, "a bracket or a quote is not closed");
    for (std::string& value : values) value = std::string(trimmed(value));
    if (std::ranges::count(values, "") > 0) scene_file::refuse(option, "a value is empty; give KEY=A,B,C");
    return values;
}

// Refuses a --vary that overrides an earlier one: the table would list a value that never ran.
void check_each_takes_effect(const std::vector<std::string>& keys, const Case& one) {
    const std::vector<std::string> all = keys_set_by(one.scene, one.settings);
    if (all.empty()) return;  // the case fails, and says why
    const auto indexed = std::span(all).last(keys.size());
    for (std::size_t later = 0; later < keys.size(); ++later) {
        for (std::size_t earlier = 0; earlier < later; ++earlier) {
            if (!(indexed[earlier] + '.').starts_with(indexed[later] + '.')) continue;
            scene_file::refuse(
                "--vary " + scene_file::excerpt(keys[later]),
                fmt::format(
                    "it replaces '{}', which is varied already; {}", scene_file::excerpt(keys[earlier]),
                    indexed[earlier] == indexed[later] ? "join the lists" : "give it before that key"));
        }
    }
}

}  // namespace

std::string case_name(std::size_t index) {
    return fmt::format("case_{:04}", index);
}

Plan plan_of(const BatchOptions& options) {
    Plan plan{.folder = options.out};
    std::vector<std::vector<std::string>> lists;
    auto count = static_cast<double>(options.files.size());
    for (const std::string& variation : options.variations) {
        const std::string option = "--vary " + scene_file::excerpt(variation);
        const std::size_t sign = variation.find('=');
        if (sign == std::string::npos) scene_file::refuse(option, "give KEY=A,B,C, as in spacing=0.02,0.01");
        plan.keys.emplace_back(trimmed(std::string_view(variation).substr(0, sign)));
        count *=
            static_cast<double>(lists.emplace_back(values_in(variation.substr(sign + 1), option)).size());
    }
    if (count > most_cases)
        scene_file::refuse("the batch", fmt::format("{:.0f} cases are too many; split it into batches of {}",
                                                    count, most_cases));

    plan.cases.resize(static_cast<std::size_t>(count));
    for (std::size_t index = 0; index < plan.cases.size(); ++index) {
        Case& one = plan.cases[index];
        one = {case_name(index), "", std::vector<std::string>(lists.size()), options.scene.settings()};
        std::size_t rest = index;
        for (std::size_t key = lists.size(); key-- > 0; rest /= lists[key].size())
            one.values[key] = lists[key][rest % lists[key].size()];
        one.scene = options.files[rest];
        for (std::size_t key = 0; key < lists.size(); ++key)
            one.settings.push_back(plan.keys[key] + '=' + one.values[key]);
        if (plan.keys.size() > 1) check_each_takes_effect(plan.keys, one);
    }
    return plan;
}

}  // namespace spume::batch
