#pragma once

#include "remote/options.hpp"
#include "remote/scene_parts.hpp"
#include "remote/target.hpp"
#include "wire/link.hpp"

namespace raygauge::remote {

/// One runner, from its start to its end. Use it from one thread at a time.
class Connection {
public:
    struct Fault {
        std::string message;
        /// The driver crashed or the GPU was reset, but the target is still there, so a new runner may work.
        bool ofDriver = false;
    };

    /// Throws DeviceError. `warnOfDevice` hears what DeviceOptions::warn would.
    Connection(Target target, Options options, Warn warnOfDevice);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection();

    /// Throws what the runner threw. After a fault, this and every later call throws DeviceLostError.
    template <typename Request>
    Request::Reply call(Request request) {
        wire::ToDesk reply = exchange(std::move(request));
        expect(std::holds_alternative<typename Request::Reply>(reply), "it answered another request");
        return std::get<typename Request::Reply>(std::move(reply));
    }

    /// Ends the connection, unless a reply holds what it should.
    void expect(bool holds, const char* otherwise);

    [[nodiscard]] const std::optional<Fault>& fault() const { return fault_; }
    [[nodiscard]] SceneParts& scenes() { return scenes_; }
    [[nodiscard]] wire::RendererId nextRenderer() { return ++renderers_; }

private:
    wire::ToDesk exchange(const wire::ToRunner& request);
    wire::ToDesk receive();
    void sendPart(const wire::WantPart& want);
    void stopIfInterrupted() const;
    [[noreturn]] void raise(const wire::Failure& failure);
    /// Runs work that uses the link, and turns the link's errors into a fault.
    void guarded(std::string_view consequence, const std::function<void()>& work);
    os::Ending hangUp(std::chrono::milliseconds grace);
    [[noreturn]] void fail(Fault fault);

    Target target_;
    Options options_;
    Warn warnOfDevice_;
    std::unique_ptr<os::Process> process_;
    std::optional<wire::Link> link_;
    std::optional<Fault> fault_;
    SceneParts scenes_;
    wire::RendererId renderers_ = 0;
    bool toldOfInterrupt_ = false;
};

}  // namespace raygauge::remote
