#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

namespace pipit::tools::web {

struct Request {
    std::string path; ///< Without its first slash.
    std::map<std::string, std::string> query;
    std::string_view body;
};

/// An HTTP server that only this machine can reach. It lets nothing be cached.
class Server {
public:
    /// Gives the answer's body, or nothing to refuse. The path's suffix gives its type. Several threads call it.
    using Handler = std::function<std::optional<std::string>(const Request&)>;

    /// Starts at once, on the first free port from `port` up. With 0, any will do.
    Server(int port, Handler handler);
    /// Waits for the handlers that are running.
    ~Server();

    /// It ends with a slash.
    [[nodiscard]] std::string url() const;
    /// Returns only if the server fails.
    void wait();

private:
    struct Running;
    std::unique_ptr<Running> running_;
};

} // namespace pipit::tools::web
