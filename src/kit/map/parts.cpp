#include <bit>

#include "kit/map/reader.hpp"

namespace pipit {

template <>
Vec2 MapList<Vec2>::operator[](int32_t index) const {
    return blob_.at(cooked::Table<Vec2>{offset_, count_}, static_cast<uint32_t>(index));
}

template <>
Property MapList<Property>::operator[](int32_t index) const {
    return {blob_, blob_.at(cooked::Properties{offset_, count_}, static_cast<uint32_t>(index))};
}

template <>
MapObject MapList<MapObject>::operator[](int32_t index) const {
    if (index < 0 || index >= size()) return {};
    const auto record = blob_.at(cooked::Table<cooked::ObjectRecord>{offset_, count_}, static_cast<uint32_t>(index));
    return {record.id,
            blob_.text(record.name),
            blob_.text(record.type),
            record.layer,
            record.shape,
            record.at,
            record.area,
            record.angle,
            record.visible != 0,
            cooked::unpacked(record.tile),
            {blob_, record.points.offset, record.points.count},
            blob_.text(record.text),
            property_set(blob_, record.properties)};
}

Rect MapObject::bounds() const {
    const Vec2 axis = direction(angle);
    const Vec2 spread{abs(axis.x), abs(axis.y)};
    return Rect::around(center(), {dot(spread, size()), dot({spread.y, spread.x}, size())});
}

int32_t Property::value(int32_t fallback) const {
    if (type() == PropertyType::real) return to_int(std::bit_cast<float>(record_.bits));
    return type() == PropertyType::integer || type() == PropertyType::object ? static_cast<int32_t>(record_.bits)
                                                                             : fallback;
}

float Property::value(float fallback) const {
    if (type() == PropertyType::integer) return static_cast<float>(value(0));
    return type() == PropertyType::real ? std::bit_cast<float>(record_.bits) : fallback;
}

Color Property::value(Color fallback) const { return type() == PropertyType::color ? rgba(record_.bits) : fallback; }

std::string_view Property::value(std::string_view fallback) const {
    const bool has_text = type() == PropertyType::text || type() == PropertyType::file || type() == PropertyType::color;
    return has_text ? blob_.text(record_.data) : fallback;
}

MapList<Property> Property::members() const {
    if (type() != PropertyType::group && type() != PropertyType::list) return {};
    return {blob_, record_.data.offset, record_.data.count};
}

Property Property::operator[](std::string_view member) const {
    for (const Property& one : members()) {
        if (one.name() == member) return one;
    }
    return {};
}

Property Property::operator[](int32_t index) const { return members()[index]; }

} // namespace pipit
