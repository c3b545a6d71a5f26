#pragma once

// A Java machine that has only what JNI sees. Like Android's CheckJNI, it fails the test for a stale or foreign
// reference, a wrong type or thread, a call with an exception pending, or a member that the system is too old for.

#include <jni.h>

#include <concepts>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace pipit::test {

struct JavaObject;
using Object = std::shared_ptr<JavaObject>;

/// A value of any Java type.
struct Any {
    Any() = default;
    Any(std::integral auto value) : number(static_cast<double>(value)) {}
    Any(float value) : number(value) {}
    Any(Object value) : object(std::move(value)) {}
    /// A `String`.
    Any(const std::string& text);

    [[nodiscard]] int whole() const { return static_cast<int>(number); }
    /// As calls are noted: a number, a string's text, `[1 2]`, or `Type(text)`.
    [[nodiscard]] std::string words() const;

    double number = 0; ///< It holds an address exactly.
    Object object;
};
using Anys = std::vector<Any>;
using Arguments = const Anys&;

struct JavaObject {
    std::string type; ///< With no package, such as "Display$Mode". An array's is "[".
    std::string text;
    Anys items;
    std::map<std::string, Any> fields;
};

[[nodiscard]] Object new_object(std::string type, std::map<std::string, Any> fields = {}, Anys items = {});
/// One whose `toString` gives `text`.
[[nodiscard]] Object with_text(const char* type, std::string text, std::map<std::string, Any> fields = {});
[[nodiscard]] std::string words_of(const Anys& values);

/// What a method throws to raise a Java exception.
struct JavaException {};

class FakeJava {
public:
    using Method = std::function<Any(JavaObject& self, const Anys& arguments)>;

    /// The calling thread becomes the UI thread. `mutex` guards this and all that the methods touch.
    FakeJava(int sdk, std::recursive_mutex& mutex);
    FakeJava(const FakeJava&) = delete;
    ~FakeJava();

    /// By "Class.name". A method that is not here gives the field of its own name, so an object can answer its
    /// getters; a constructor keeps its arguments as text; and one that returns nothing does nothing.
    std::map<std::string, Method> methods;
    /// Every call but those of getters, as "Class.name arguments".
    std::vector<std::string> calls;
    /// PipitActivity's native method, once it is registered.
    void (*signal)(JNIEnv*, jclass, jlong, jint, jlong) = nullptr;

    [[nodiscard]] JavaVM* vm() { return &vm_; }
    [[nodiscard]] JNIEnv* ui_env() { return &threads_.front(); }
    [[nodiscard]] bool on_ui_thread() const { return std::this_thread::get_id() == threads_.front().id; }
    [[nodiscard]] jobject new_global(Object object);

    /// The number that a method of the smali classes passes to `signal`.
    [[nodiscard]] static int signal_of(const std::string& method);

private:
    struct Thread;
    struct Reference {
        Object object;
        const Thread* owner; ///< Null for a global one.
    };
    struct Thread : JNIEnv {
        FakeJava* java;
        std::thread::id id = std::this_thread::get_id();
        std::vector<std::vector<Reference*>> frames;
        bool throwing = false;
    };
    struct Machine : JavaVM {
        FakeJava* java;
    };
    struct Member {
        std::string owner, name, type;
        bool is_static;
    };
    class Call;

    Thread& attach();
    [[nodiscard]] static JNINativeInterface functions();

    int sdk_;
    std::recursive_mutex& mutex_;
    JNINativeInterface functions_ = functions();
    JNIInvokeInterface vm_functions_{};
    Machine vm_{{&vm_functions_}, this};
    std::deque<Thread> threads_;
    std::deque<Reference> references_; ///< None is ever reused, so a stale one is caught.
    std::map<std::string, Member> members_;
    std::map<std::string, int> levels_; ///< Of the members that API 28 lacks.
    int attached_ = 0;
};

} // namespace pipit::test
