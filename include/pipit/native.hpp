#pragma once

// The way out to other SDKs, such as those for ads and purchases. See docs/native.md.

#include <iterator>

#include <pipit/context.hpp>

namespace pipit {

/// The messages of one tick, oldest first. They last for that tick.
class Messages {
public:
    class Iterator {
    public:
        using difference_type = ptrdiff_t;
        using value_type = std::string_view;

        explicit Iterator(const char* text = nullptr) : text_(text) {}
        std::string_view operator*() const { return text_; }
        Iterator& operator++() {
            text_ += (**this).size() + 1;
            return *this;
        }
        Iterator operator++(int) { return std::exchange(*this, ++Iterator(*this)); }
        bool operator==(const Iterator&) const = default;

    private:
        const char* text_;
    };

    /// Each message in `text` ends with a zero.
    explicit Messages(abi::Array<char> text) : text_(text) {}

    [[nodiscard]] Iterator begin() const { return Iterator(text_.begin()); }
    [[nodiscard]] Iterator end() const { return Iterator(text_.end()); }
    [[nodiscard]] bool empty() const { return text_.count == 0; }

private:
    abi::Array<char> text_;
};

/// The code around the game: Java on Android, JavaScript on a page. Make one from a tick's context, and do not keep it.
class Native {
public:
    explicit Native(Context& ctx) : device_(ctx.device) {}

    /// Sends UTF-8 text after this tick. It does nothing without `Service::messages`.
    void send(std::string_view text) { device_.send_text(abi::DeviceAction::message, text); }

    /// What has arrived since the last tick. It is part of the recorded input, and `start` never has any.
    [[nodiscard]] Messages messages() const { return Messages(ask(&abi::DeviceRequestApi::messages)); }

    /// The system's own objects. They are not recorded, so the game's state must not depend on them.
    [[nodiscard]] NativeHandles handles() const { return ask(&abi::DeviceRequestApi::handles); }

private:
    template <class Answer>
    [[nodiscard]] Answer ask(void (*abi::DeviceRequestApi::*question)(void*, Answer*)) const {
        Answer answer;
        if (device_.api_.has(question)) device_.api_.call(question, &answer);
        return answer;
    }

    DeviceServices& device_;
};

} // namespace pipit
