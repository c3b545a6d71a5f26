// Highway's shuffles. Its 1.0.3 makes each a scalar loop on wasm, which has had an instruction for them since 2021.
// Highway includes this file once for every instruction set, hence the guard that toggles.

#if defined(PIPIT_SHUFFLE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PIPIT_SHUFFLE_INL
#undef PIPIT_SHUFFLE_INL
#else
#define PIPIT_SHUFFLE_INL
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pipit::shuffles::HWY_NAMESPACE {

#if HWY_ARCH_WASM
template <class Bytes, class Order>
HWY_INLINE Order lookup_bytes(Bytes bytes, Order order) {
    return Order{wasm_i8x16_swizzle(bytes.raw, order.raw)};
}
template <class Bytes, class Order>
HWY_INLINE Order lookup_bytes_or_0(Bytes bytes, Order order) {
    return lookup_bytes(bytes, order);
}
/// For four lanes, by the offsets of their bytes.
template <class Tag, class Indices>
HWY_INLINE Indices lane_order(Tag /*tag*/, Indices indices) {
    return Indices{
        wasm_i32x4_add(wasm_i32x4_mul(indices.raw, wasm_i32x4_splat(0x04040404)), wasm_i32x4_splat(0x03020100))};
}
template <class Lanes, class Order>
HWY_INLINE Lanes lookup_lanes(Lanes lanes, Order order) {
    return Lanes{wasm_i8x16_swizzle(lanes.raw, order.raw)};
}
#else
template <class Bytes, class Order>
HWY_INLINE Order lookup_bytes(Bytes bytes, Order order) {
    return hwy::HWY_NAMESPACE::TableLookupBytes(bytes, order);
}
template <class Bytes, class Order>
HWY_INLINE Order lookup_bytes_or_0(Bytes bytes, Order order) {
    return hwy::HWY_NAMESPACE::TableLookupBytesOr0(bytes, order);
}
template <class Tag, class Indices>
HWY_INLINE auto lane_order(Tag tag, Indices indices) {
    return hwy::HWY_NAMESPACE::IndicesFromVec(tag, indices);
}
template <class Lanes, class Order>
HWY_INLINE Lanes lookup_lanes(Lanes lanes, Order order) {
    return hwy::HWY_NAMESPACE::TableLookupLanes(lanes, order);
}
#endif

} // namespace pipit::shuffles::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
