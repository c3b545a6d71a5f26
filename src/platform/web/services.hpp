#pragma once

#include <pipit/abi/device.hpp>
#include <pipit/base/buffer.hpp>

namespace pipit::platform::web {

/// The browser's services and the page's messages, through js/services.js.
class Services {
public:
    [[nodiscard]] abi::Ref<abi::DeviceApi> api();

private:
    bool pasted(abi::Array<char>* out);
    void messages(abi::Array<char>* out);

    Buffer<char> pasted_;
    Buffer<char> messages_;
};

} // namespace pipit::platform::web
