#include "import/document.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "import/image.hpp"
#include "support/text.hpp"

namespace pipit::tools {
namespace {

using Type = Node::Type;

constexpr size_t max_depth = 200;

void check_depth(const Node& node, size_t depth) {
    if (depth > max_depth) node.refuse("it nests more than {} levels deep", max_depth);
}

void copy_element(pugi::xml_node element, Node& node, size_t depth) {
    node.type = Type::object;
    node.name = element.name();
    node.offset = static_cast<size_t>(element.offset_debug());
    check_depth(node, depth);
    for (const pugi::xml_attribute attribute : element.attributes())
        node.children.push_back({Type::text, attribute.name(), attribute.value(), {}, {}, node.origin, node.offset});
    const bool holds_tiles = node.name == "data" || node.name == "chunk";
    for (const pugi::xml_node child : element.children()) {
        if (child.type() != pugi::node_element) {
            node.value += child.value();
        } else if (holds_tiles && child.name() == std::string_view("tile")) {
            const auto number = parse_number<uint32_t>(child.attribute("gid").as_string("0"), 0, UINT32_MAX);
            if (!number) node.refuse("'{}' is not a tile's number", child.attribute("gid").value());
            node.numbers.push_back(*number);
        } else {
            copy_element(child, node.children.emplace_back(Node{.origin = node.origin}), depth + 1);
        }
    }
}

void parse_xml(Node& root) {
    const std::string& text = root.origin->text;
    pugi::xml_document xml;
    const pugi::xml_parse_result result = xml.load_buffer(
        text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata_single, pugi::encoding_utf8);
    root.offset = static_cast<size_t>(result.offset);
    if (!result) root.refuse("the XML is broken or cut short ({}); save it again", lower_case(result.description()));
    copy_element(xml.document_element(), root, 0);
}

/// Walks a text and tells how far it has got, which the library does not.
struct Tracker {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* at;
    size_t* offset;

    reference operator*() const { return *at; }
    Tracker& operator++() {
        ++at;
        ++*offset;
        return *this;
    }
    bool operator==(const Tracker& other) const { return at == other.at; }
};

/// Takes the library's events.
class JsonBuilder {
public:
    explicit JsonBuilder(Node& root) : root_(root) {}

    void parse() {
        const std::string& text = root_.origin->text;
        nlohmann::json::sax_parse(Tracker{text.data(), &offset_}, Tracker{text.data() + text.size(), &offset_}, this);
    }

    bool null() { return add(Type::absent, {}); }
    bool boolean(bool value) { return add(Type::boolean, value ? "true" : "false"); }
    bool number_integer(int64_t value) { return add(Type::number, std::to_string(value)); }
    bool number_unsigned(uint64_t value) {
        if (!in_data() || value > UINT32_MAX) return add(Type::number, std::to_string(value));
        open_.back()->numbers.push_back(static_cast<uint32_t>(value));
        return true;
    }
    bool number_float(double, const std::string& written) { return add(Type::number, written); }
    bool string(std::string& value) { return add(Type::text, std::move(value)); }
    static bool binary(nlohmann::json::binary_t&) { return false; }
    bool key(std::string& name) {
        key_ = std::move(name);
        return true;
    }
    bool start_object(size_t) { return add(Type::object, {}); }
    bool start_array(size_t) { return add(Type::array, {}); }
    bool end_object() {
        open_.pop_back();
        return true;
    }
    bool end_array() { return end_object(); }
    bool parse_error(size_t position, const std::string&, const std::exception& error) {
        // The library's message starts with an id and a position, and may quote a token of any length.
        std::string_view cause = error.what();
        if (const size_t dash = cause.find(" - "); dash != cause.npos) cause.remove_prefix(dash + 3);
        root_.offset = position - 1;
        root_.refuse("the JSON is broken or cut short ({}); save it again", cause.substr(0, cause.find(';')));
    }

private:
    [[nodiscard]] bool in_data() const {
        return !open_.empty() && open_.back()->type == Type::array && open_.back()->name == "data";
    }

    bool add(Type type, std::string value) {
        // Scripts that write maps may spell a whole number as 1.0.
        if (const auto number = in_data() ? parse_number<double>(value, 0, UINT32_MAX) : std::nullopt) {
            if (*number == std::floor(*number)) return number_unsigned(static_cast<uint64_t>(*number));
        }
        Node node{type, std::exchange(key_, {}), std::move(value), {}, {}, root_.origin, offset_ - 1};
        check_depth(node, open_.size());
        Node& added = open_.empty() ? root_ = std::move(node) : open_.back()->children.emplace_back(std::move(node));
        if (type == Type::object || type == Type::array) open_.push_back(&added);
        return true;
    }

    Node& root_;
    std::vector<Node*> open_;
    std::string key_;
    size_t offset_ = 0;
};

} // namespace

const Node& Node::operator[](std::string_view child) const {
    static const Node absent;
    const auto found = std::ranges::find(children, child, &Node::name);
    return found != children.end() ? *found : absent;
}

std::vector<const Node*> Node::list(std::string_view array, std::string_view element) const {
    const Node& json = (*this)[array];
    std::vector<const Node*> items;
    for (const Node& child : json.type == Type::array ? json.children : children) {
        if (json.type == Type::array || (child.name == element && child.type == Type::object)) items.push_back(&child);
    }
    return items;
}

int64_t Node::integer(std::string_view child, int64_t fallback, int64_t least, int64_t most) const {
    const Node& node = (*this)[child];
    if (!node) return fallback;
    const auto number = parse_number(node.value, static_cast<double>(least), static_cast<double>(most));
    if (!number || *number != std::floor(*number))
        node.refuse("`{}` is '{:.40}', and must be a whole number from {} to {}", child, node.value, least, most);
    return static_cast<int64_t>(*number);
}

int32_t Node::needed(std::string_view child, int32_t least, int32_t most) const {
    if (!(*this)[child]) refuse("`{}` is missing", child);
    return static_cast<int32_t>(integer(child, 0, least, most));
}

float Node::real(std::string_view child, float fallback) const {
    const Node& node = (*this)[child];
    if (!node) return fallback;
    const auto number = parse_number(node.value, -1e8, 1e8);
    if (!number) node.refuse("`{}` is '{:.40}', and must be a number within 100,000,000 of zero", child, node.value);
    return static_cast<float>(*number);
}

bool Node::flag(std::string_view child, bool fallback) const {
    return (*this)[child] ? choice(child, {"false", "true", "0", "1"}) % 2 == 1 : fallback;
}

size_t Node::choice(std::string_view child, std::initializer_list<const char*> words) const {
    const Node& node = (*this)[child];
    if (!node) return 0;
    if (const auto found = std::ranges::find(words, node.value); found != words.end()) return found - words.begin();
    node.refuse("`{}` is '{:.40}', and must be one of: {}", child, node.value, join({words.begin(), words.end()}));
}

std::string Node::place() const {
    const std::string_view before = std::string_view(origin->text).substr(0, offset);
    return fmt::format("{}:{}", origin->place, 1 + std::ranges::count(before, '\n'));
}

Document parse_document(ByteView file, const std::string& place) {
    at_place(place, [&] { refuse_lfs_pointer(file); });
    Document document{std::make_unique<Node::Origin>(Node::Origin{place, decode_text(file, place)})};
    document.root.origin = document.origin.get();
    const std::string& text = document.origin->text;
    const size_t start = text.find_first_not_of(" \t\n");
    if (start == text.npos) fail("{}: it is empty; save it again", place);
    if (text[start] == '<') {
        parse_xml(document.root);
    } else {
        JsonBuilder(document.root).parse();
    }
    return document;
}

} // namespace pipit::tools
