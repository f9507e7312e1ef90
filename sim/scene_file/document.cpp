#include "sim/scene_file/document.hpp"

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <map>
#include <optional>
#include <set>
#include <sstream>

#include "sim/core/limits.hpp"
#include "sim/core/message.hpp"

namespace spume::scene_file {
namespace {

constexpr std::string_view merge_key = "<<";

std::string place_of(const Origin& origin, const YAML::Mark& mark) {
    return origin.is_option ? origin.name : fmt::format("{}:{}", origin.name, std::max(mark.line, 0) + 1);
}

// Builds the tree from the parser's events, because yaml-cpp's own tree hides repeated keys, knows no merge
// keys and puts no bound on aliases.
class TreeBuilder : public YAML::EventHandler {
  public:
    explicit TreeBuilder(const Origin& origin) : origin_(origin), root_(make(Node::Kind::empty, {})) {}

    Node take_root() { return std::move(root_); }

    void OnDocumentStart(const YAML::Mark& mark) override {
        // At a comma outside brackets, the parser reports empty documents for ever.
        if (mark.pos == document_start_) fail(place_of(origin_, mark), "stray comma; remove it");
        document_start_ = mark.pos;
        if (root_.kind != Node::Kind::empty) root_is_complete_ = true;
    }
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        Node node = make(Node::Kind::empty, mark);
        charge(node, node.place);
        finish(std::move(node), anchor);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& text) override {
        Node node = make(Node::Kind::scalar, mark);
        node.text = text;
        begin(node, tag);
        finish(std::move(node), anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const std::string place = place_of(origin_, mark);
        const auto found = anchored_.find(anchor);
        if (found == anchored_.end()) fail(place, "this alias is inside its own anchor; write the value out");
        charge(found->second, place, open_.size());
        Node copy = found->second;
        copy.place = place;
        finish(std::move(copy), YAML::NullAnchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open(make(Node::Kind::list, mark), tag, anchor);
    }
    void OnSequenceEnd() override { close(); }

    void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open(make(Node::Kind::map, mark), tag, anchor);
    }
    void OnMapEnd() override { close(); }

  private:
    // A list or a map whose end has not come yet.
    struct Collection {
        Node node;
        YAML::anchor_t anchor = YAML::NullAnchor;
        std::optional<Node> key{};  // waiting for its value
        std::set<std::string> keys{};
        std::vector<Node> merged{};
    };

    Node make(Node::Kind kind, const YAML::Mark& mark) const {
        Node node;
        node.kind = kind;
        node.place = place_of(origin_, mark);
        node.from_option = origin_.is_option;
        return node;
    }

    [[noreturn]] void fail(const std::string& place, std::string_view problem) const {
        std::string path = origin_.path;
        for (const Collection& parent : open_) {
            if (parent.key) path = extend_path(path, parent.key->text);
            if (parent.node.kind == Node::Kind::list) {
                path = extend_path(path, std::to_string(parent.node.children.size()));
            }
        }
        refuse(locate(place, path), problem);
    }

    // Counts a value against the limits, before it is stored or copied.
    void charge(const Node& node, const std::string& place, std::size_t depth = 0) {
        text_bytes_ += node.key.size() + node.text.size();
        if (++values_ > scene_limits::values || text_bytes_ > scene_limits::text_bytes) {
            fail(place, fmt::format("the scene is too large with its aliases expanded; keep to {} values and "
                                    "{} bytes of text",
                                    scene_limits::values, scene_limits::text_bytes));
        }
        if (depth > scene_limits::nesting) {
            refuse(place, fmt::format("nested more than {} deep; check the brackets and the indentation",
                                      scene_limits::nesting));
        }
        for (const Node& child : node.children) charge(child, place, depth + 1);
    }

    void begin(const Node& node, const std::string& tag) {
        if (root_is_complete_) fail(node.place, "a second document starts here; keep one scene in a file");
        if (tag.size() > 1 && !tag.starts_with("tag:yaml.org,2002:")) {
            fail(node.place, fmt::format("unknown tag '{}'; remove it", excerpt(tag)));
        }
        charge(node, node.place, open_.size());
    }

    void open(Node node, const std::string& tag, YAML::anchor_t anchor) {
        begin(node, tag);
        open_.push_back({std::move(node), anchor});
    }

    void close() {
        Collection done = std::move(open_.back());
        open_.pop_back();
        for (Node& entry : done.merged) {
            if (done.keys.insert(entry.key).second) done.node.children.push_back(std::move(entry));
        }
        finish(std::move(done.node), done.anchor);
    }

    void finish(Node node, YAML::anchor_t anchor) {
        if (anchor != YAML::NullAnchor) {
            charge(node, node.place);
            anchored_[anchor] = node;
        }
        if (open_.empty()) {
            if (node.kind != Node::Kind::empty) root_ = std::move(node);
        } else if (open_.back().node.kind == Node::Kind::list) {
            open_.back().node.children.push_back(std::move(node));
        } else {
            add_to_map(open_.back(), std::move(node));
        }
    }

    void add_to_map(Collection& map, Node node) {
        if (!map.key) {
            if (node.kind != Node::Kind::scalar)
                fail(node.place, "a key is missing or is no name; write key: value");
            map.key = std::move(node);
            return;
        }
        node.key = map.key->text;
        node.place = map.key->place;
        // Between braces, 0,5 reads as the value 0 and a key 5.
        if (!map.keys.empty() && node.kind == Node::Kind::empty &&
            node.key.find_first_of("0123456789") == 0) {
            fail(node.place, "a comma splits a number here; write decimals with a point");
        }
        if (!map.keys.insert(node.key).second) fail(node.place, "repeated key; keep one of the two");

        if (node.key != merge_key) {
            map.node.children.push_back(std::move(node));
        } else if (node.kind == Node::Kind::list) {
            for (Node& source : node.children) merge(map, source);
        } else {
            merge(map, node);
        }
        map.key.reset();
    }

    void merge(Collection& map, Node& source) const {
        if (source.kind != Node::Kind::map) fail(source.place, "only maps can be merged; write <<: *anchor");
        for (Node& entry : source.children) map.merged.push_back(std::move(entry));
    }

    const Origin& origin_;
    Node root_;
    bool root_is_complete_ = false;
    int document_start_ = -1;
    std::vector<Collection> open_;
    std::map<YAML::anchor_t, Node> anchored_;
    std::size_t values_ = 0;
    std::size_t text_bytes_ = 0;
};

// The parser's own message never names these causes.
std::string_view syntax_remedy(const std::string& text) {
    const auto holds = [&](std::string_view part) { return text.find(part) != std::string::npos; };
    if (holds("```")) return "remove the ``` lines of Markdown";
    if (holds("\xC2\xA0")) return "replace the no-break spaces with ordinary ones, and check the indentation";
    if (holds("\t")) return "indent with spaces, never tabs, and check the brackets and quotes";
    return "check the brackets, quotes, colons and indentation up to here";
}

}  // namespace

Node parse_document(const std::string& text, const Origin& origin) {
    if (text.size() > scene_limits::file_bytes) {
        refuse(origin.name, fmt::format("larger than the {} MiB that a scene may be; is it the right file?",
                                        scene_limits::file_bytes >> 20));
    }
    if (!origin.is_option && text.find('\r') != std::string::npos && text.find('\n') == std::string::npos) {
        refuse(origin.name + ":1", "the lines end in a carriage return alone; save the file with LF or CRLF");
    }
    std::istringstream stream(text);
    TreeBuilder builder(origin);
    try {
        YAML::Parser parser(stream);
        while (parser.HandleNextDocument(builder)) {
        }
    } catch (const YAML::Exception& error) {
        refuse(locate(place_of(origin, error.mark), origin.path),
               fmt::format("not valid YAML: {}; {}", excerpt(error.msg), syntax_remedy(text)));
    }
    return builder.take_root();
}

// The emitter replaces whatever is not UTF-8.
bool is_utf8(const std::string& text) {
    YAML::Emitter emitter;
    emitter << YAML::DoubleQuoted << text;
    return YAML::Load(emitter.c_str()).Scalar() == text;
}

}  // namespace spume::scene_file
