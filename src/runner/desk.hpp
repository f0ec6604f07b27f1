#pragma once

#include <condition_variable>
#include <deque>

#include "wire/codec.hpp"
#include "wire/link.hpp"
#include "wire/messages.hpp"

namespace raygauge::runner {

/// The runner's end of the stream. A thread listens all the time, so that it hears of Ctrl-C in the middle of a round,
/// and so that the program ends when the desk has gone, even if a driver hangs.
class Desk {
public:
    /// Sends the greeting. The stream must last as long as the program, and so must this object.
    explicit Desk(os::Stream& stream);

    void send(const wire::ToDesk& message);
    /// Throws wire::Closed once the desk has gone.
    [[nodiscard]] wire::ToRunner receive();

    template <typename Message>
    [[nodiscard]] Message receive() {
        wire::ToRunner message = receive();
        wire::expect(std::holds_alternative<Message>(message), "a message came out of turn");
        return std::get<Message>(std::move(message));
    }

    [[nodiscard]] bool interrupted() const { return interrupted_; }

private:
    [[noreturn]] void listen();

    wire::Link link_;
    std::mutex mutex_;
    std::condition_variable arrived_;
    std::deque<wire::ToRunner> inbox_;
    bool gone_ = false;
    std::atomic<bool> interrupted_ = false;
};

}  // namespace raygauge::runner
