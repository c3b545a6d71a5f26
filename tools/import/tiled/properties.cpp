#include <algorithm>
#include <bit>

#include "import/tiled/importer.hpp"
#include "support/text.hpp"

namespace pipit::tools::tiled {
namespace {

constexpr int max_class_depth = 32;
constexpr size_t max_class_members = 10'000;

std::optional<uint32_t> parse_color(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    uint32_t argb = 0;
    const char* end = std::from_chars(text.data(), text.data() + text.size(), argb, 16).ptr;
    if ((text.size() != 6 && text.size() != 8) || end != text.data() + text.size()) return {};
    return std::rotl(text.size() == 6 ? argb | 0xff000000 : argb, 8);
}

size_t count_all(const Properties& properties) {
    size_t count = properties.size();
    for (const Property& property : properties) count += count_all(property.members);
    return count;
}

/// Sorts by name. Of two with one name, the later stays.
Properties sorted(Properties properties) {
    std::map<std::string, Property*> by_name;
    for (Property& property : properties) by_name[property.name] = &property;
    Properties result;
    for (const auto& [name, property] : by_name) result.push_back(std::move(*property));
    return result;
}

/// JSON does not give the types of a class's members.
PropertyType guess_type(const Node& value) {
    switch (value.type) {
        case Node::Type::boolean: return PropertyType::boolean;
        case Node::Type::number:
            return parse_number(value.value, INT32_MIN, INT32_MAX) ? PropertyType::integer : PropertyType::real;
        case Node::Type::object: return PropertyType::group;
        case Node::Type::array: return PropertyType::list;
        default:
            return value.value.starts_with('#') && parse_color(value.value) ? PropertyType::color : PropertyType::text;
    }
}

} // namespace

const Property* find(const Properties& properties, std::string_view name) {
    const auto found = std::ranges::lower_bound(properties, name, {}, &Property::name);
    return found != properties.end() && found->name == name ? &*found : nullptr;
}

void overlay(Properties& under, const Properties& over) {
    if (over.empty()) return;
    Properties all = under;
    for (const Property& property : over) {
        Property& added = all.emplace_back(property);
        const Property* old = find(under, property.name);
        if (old && old->type == PropertyType::group && property.type == PropertyType::group)
            overlay(added.members = old->members, property.members);
    }
    under = sorted(std::move(all));
}

const std::string& class_of(const Node& node) { return node[node["class"] ? "class" : "type"].value; }

std::optional<Color> read_color(const Node& node) {
    if (node.value.empty()) return {};
    if (const std::optional<uint32_t> color = parse_color(node.value)) return rgba(*color);
    node.refuse("'{:.40}' is not a colour; write #RRGGBB or #AARRGGBB", node.value);
}

void Importer::read_project() {
    // It is sought from the map's folder up to the one that holds the assets.
    for (fs::path folder = file_; project_file_.empty() && folder != "..";) {
        folder = folder.empty() ? ".." : folder.parent_path();
        project_file_ = sources_.find((folder / "*.tiled-project").generic_string());
    }
    if (project_file_.empty()) return;
    project_ = parse_document(sources_.read(project_file_), sources_.tree.path(project_file_).string());
    for (const Node* type : project_.root.list("propertyTypes")) {
        if ((*type)["type"].value == "class") classes_[(*type)["name"].value] = type;
    }
}

const Properties& Importer::class_defaults(const std::string& name) {
    const auto [known, added] = defaults_.try_emplace(name);
    const auto type = classes_.find(name);
    if (type == classes_.end()) return known->second.emplace();
    const Node& node = *type->second;
    if (!added && !known->second) node.refuse("the class '{}' holds itself; remove that member", name);
    if (!added) return *known->second;
    if (++class_depth_ > max_class_depth) node.refuse("classes hold each other more than {} deep", max_class_depth);
    Properties members;
    size_t count = 0;
    for (const Node* member : node.list("members")) {
        count += 1 + count_all(members.emplace_back(read_property(*member, project_file_)).members);
        if (count > max_class_members)
            node.refuse("the class '{}' has over {} members in all", name, max_class_members);
    }
    --class_depth_;
    return known->second.emplace(sorted(std::move(members)));
}

Properties Importer::read_properties(const Node& owner, const std::string& file) {
    const Node& all = owner["properties"];
    Properties properties;
    for (const Node& node : all.children) {
        // Before Tiled 1.2, JSON had them as the members of an object.
        const bool listed =
            all.type == Node::Type::array || (node.name == "property" && node.type == Node::Type::object);
        properties.push_back(listed ? read_property(node, file) : read_member(node, nullptr, file));
    }
    return sorted(std::move(properties));
}

Properties Importer::read_classed(const Node& owner, const std::string& file) {
    Properties properties = class_defaults(owner["class"].value);
    overlay(properties, read_properties(owner, file));
    return properties;
}

Property Importer::read_property(const Node& node, const std::string& file) {
    // In the order of `PropertyType`, after `none`.
    const auto names = {"bool", "int", "float", "string", "color", "file", "object", "class", "list"};
    Property property{node["name"].value,
                      node["type"] ? static_cast<PropertyType>(node.choice("type", names) + 1) : PropertyType::text};
    const Node& value = node["value"];
    if (property.type == PropertyType::group) {
        property.members = class_defaults(node[node["propertyType"] ? "propertyType" : "propertytype"].value);
        overlay(property.members, value ? read_member(value, &property, file).members : read_properties(node, file));
    } else if (property.type == PropertyType::list) {
        for (const Node* item : node.list("value", "item")) property.members.push_back(read_property(*item, file));
    } else {
        set_value(property, value ? value : node, file); // XML has text of several lines as the element's own.
    }
    return property;
}

Property Importer::read_member(const Node& value, const Property* model, const std::string& file) {
    Property property{value.name, model && model->type != PropertyType::none ? model->type : guess_type(value)};
    if (property.type == PropertyType::group) {
        for (const Node& member : value.children)
            property.members.push_back(read_member(member, model ? find(model->members, member.name) : nullptr, file));
        property.members = sorted(std::move(property.members));
    } else if (property.type == PropertyType::list) {
        for (const Node& item : value.children)
            property.members.push_back(item["value"] ? read_property(item, file) : read_member(item, nullptr, file));
    } else {
        set_value(property, value, file);
    }
    return property;
}

void Importer::set_value(Property& property, const Node& value, const std::string& file) {
    const std::string& text = value.value;
    const auto number = [&](double least, double most) {
        const std::optional<double> parsed = text.empty() ? 0 : parse_number(text, least, most);
        if (!parsed)
            value.refuse("the property '{}' is '{:.40}', which is not a number of its type", property.name, text);
        return *parsed;
    };
    switch (property.type) {
        case PropertyType::boolean: property.bits = text == "true" || text == "1"; break;
        case PropertyType::integer:
        case PropertyType::object:
            property.bits = static_cast<uint32_t>(static_cast<int64_t>(number(INT32_MIN, UINT32_MAX)));
            break;
        case PropertyType::real:
            property.bits = std::bit_cast<uint32_t>(static_cast<float>(number(-3e38, 3e38)));
            break;
        case PropertyType::color:
            if (!read_color(value)) property.type = PropertyType::none;
            property.bits = parse_color(text).value_or(0);
            property.text = text;
            break;
        case PropertyType::file:
            if (text.empty() || text.find("://") != text.npos) {
                property.text = text;
            } else {
                const std::string wanted = sources_.tree.resolve(file, text);
                const std::string found = sources_.find(wanted);
                property.text = composed(found.empty() ? wanted : found);
            }
            break;
        default: property.text = text;
    }
}

} // namespace pipit::tools::tiled
