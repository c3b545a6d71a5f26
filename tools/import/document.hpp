#pragma once

// XML and JSON as one kind of tree, so that a format that comes in both has one reader.

#include <memory>

#include "support/failure.hpp"
#include "support/files.hpp"

namespace pipit::tools {

/// An element, an attribute or a JSON value. Attributes and members are children. Asking for a child that is not there
/// gives an absent node, and asking that for a value gives the fallback.
struct Node {
    enum class Type : uint8_t { absent, text, number, boolean, object, array };
    struct Origin {
        std::string place; ///< The file, for messages.
        std::string text;
    };

    Type type = Type::absent;
    std::string name;
    std::string value; ///< An element's text, or a plain value as it is written.
    std::vector<Node> children;
    /// The items of a JSON array named `data`, or the `gid` of each `<tile>` in a `<data>` or `<chunk>`. There can be
    /// millions, so they are not nodes.
    std::vector<uint32_t> numbers;
    const Origin* origin = nullptr;
    size_t offset = 0;

    explicit operator bool() const { return type != Type::absent; }
    /// The first child of that name.
    const Node& operator[](std::string_view child) const;
    /// The items of the JSON array `array`, if there is one, or else the elements named `element`.
    [[nodiscard]] std::vector<const Node*> list(std::string_view array, std::string_view element = {}) const;

    /// The value of a child. One that is not a number within the limits is an error.
    [[nodiscard]] int64_t integer(std::string_view child, int64_t fallback, int64_t least, int64_t most) const;
    /// The same for a child that must be there.
    [[nodiscard]] int32_t needed(std::string_view child, int32_t least, int32_t most) const;
    [[nodiscard]] float real(std::string_view child, float fallback = 0) const;
    [[nodiscard]] bool flag(std::string_view child, bool fallback = false) const;
    /// The place of a child's value among `words`, or 0 if it is absent.
    [[nodiscard]] size_t choice(std::string_view child, std::initializer_list<const char*> words) const;

    /// Its file and line.
    [[nodiscard]] std::string place() const;
    /// Fails with a message that starts with its place.
    template <class... Arguments>
    [[noreturn]] void refuse(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) const {
        fail("{}: {}", place(), fmt::format(pattern, std::forward<Arguments>(arguments)...));
    }
    /// Calls `work`, and puts this node's place before the message of its failure.
    auto blame(const auto& work) const {
        try {
            return work();
        } catch (const Failure& failure) {
            refuse("{}", failure.what());
        }
    }
};

/// A parsed file. The root of an XML file is its one element; that of a JSON file has no name.
struct Document {
    std::unique_ptr<Node::Origin> origin;
    Node root;
};

/// Parses XML or JSON, whichever the file starts as. `place` names it in messages.
[[nodiscard]] Document parse_document(ByteView file, const std::string& place);

} // namespace pipit::tools
