#include "import/aseprite/timeline.hpp"
#include "support/text.hpp"

namespace pipit::tools {
namespace {

Rect rect_of(const Node& node) { return {node.real("x"), node.real("y"), node.real("w"), node.real("h")}; }

SpriteSlice read_slice(const Node& node) {
    SpriteSlice slice{node["name"].value};
    for (const Node* key : node.list("keys")) {
        SliceKey& added = slice.keys.emplace_back();
        added.frame = static_cast<uint32_t>(key->integer("frame", 0, 0, UINT32_MAX));
        added.area = rect_of((*key)["bounds"]);
        if (const Node& center = (*key)["center"]) added.center = rect_of(center);
        if (const Node& pivot = (*key)["pivot"]) added.pivot = rect_of(pivot).corner();
    }
    return slice;
}

} // namespace

std::optional<ExportedSheet> import_exported_sheet(const Node& root) {
    const Node& meta = root["meta"];
    const std::string app = lower_case(meta["app"].value);
    if (!root["frames"] || (app.find("aseprite") == app.npos && app.find("libresprite") == app.npos)) return {};
    if (meta["image"].value.empty()) meta.refuse("it names no image; export it with Output File ticked as well");

    ExportedSheet sheet{meta["image"]};
    for (const Node& frame : root["frames"].children) {
        if (!frame["frame"]) frame.refuse("`frame` is missing");
        if (frame.flag("rotated")) frame.refuse("a frame is rotated; pack the sheet without rotation");
        const Rect source = rect_of(frame["frame"]);
        const Vec2 size = frame["sourceSize"] ? rect_of(frame["sourceSize"]).size() : source.size();
        if (!(size.x > 0 && size.y > 0)) frame.refuse("a frame has no size");
        // Inner padding makes the rectangle larger than the part of the sprite that it holds, equally on each side.
        const Rect part = frame["spriteSourceSize"] ? rect_of(frame["spriteSourceSize"]) : Rect{0, 0, size.x, size.y};
        sheet.frames.push_back({source, part.corner() - (source.size() - part.size()) / 2, size});
        sheet.timeline.durations.push_back(static_cast<uint16_t>(frame.integer("duration", 100, 0, UINT16_MAX)));
    }
    if (sheet.frames.empty() || sheet.frames.size() > UINT16_MAX)
        root.refuse("it has {} frames, and must have from 1 to {}", sheet.frames.size(), UINT16_MAX);

    const auto last = static_cast<int32_t>(sheet.frames.size() - 1);
    for (const Node* tag : meta.list("frameTags")) {
        if (tag->needed("to", 0, UINT16_MAX) > last)
            tag->refuse("the tag '{}' runs past the last frame; export it without Ignore Empty", (*tag)["name"].value);
        const size_t direction = tag->choice("direction", {"forward", "reverse", "pingpong", "pingpong_reverse"});
        sheet.timeline.tags.push_back({(*tag)["name"].value, tag->needed("from", 0, last), tag->needed("to", 0, last),
                                       static_cast<ClipDirection>(direction),
                                       static_cast<uint16_t>(tag->integer("repeat", 0, 0, UINT16_MAX))});
    }
    for (const Node* slice : meta.list("slices")) sheet.timeline.slices.push_back(read_slice(*slice));
    return sheet;
}

} // namespace pipit::tools
