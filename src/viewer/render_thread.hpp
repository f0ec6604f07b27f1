#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>

#include "viewer/studio.hpp"

namespace raygauge::viewer {

struct Picture {
    Job job;
    std::vector<Image> sides;
    uint32_t enlargement = 1;  ///< The job's stride in a draft.
    bool finished = false;
};

struct FrameTiming {
    std::vector<Technique> techniques;
    std::vector<FrameResult> sides;
    Lattice lattice;
    double wallMs = 0.0;  ///< For all sides, with the copies of their images.
    bool draft = false;
};

struct Failure {
    Job job;
    std::exception_ptr cause;
};

/// What has happened since the last report.
struct RenderReport {
    bool newPicture = false;
    std::vector<FrameTiming> frames;
    std::optional<Failure> failure;
    std::optional<Technique> building;
    float progress = 0.0F;  ///< Towards a finished picture.
};

/// Draws apart from the window's thread, so that neither a slow frame nor a pipeline's compilation holds up input.
/// A job gets a draft at once, and is refined for as long as no other follows.
class RenderThread {
public:
    /// `wake` is called, on this thread, whenever there is something to report.
    RenderThread(Device device, std::function<void()> wake);

    /// Replaces a job that has not been started.
    void request(Job job);
    /// Swaps `shown` for a newer picture, if there is one. Its memory is used again.
    [[nodiscard]] RenderReport collect(Picture& shown);

private:
    using Clock = std::chrono::steady_clock;

    void run(const std::stop_token& stop, Studio& studio);
    void draft(Studio& studio, const Job& job);
    /// Returns whether there is more to do.
    bool refine(Studio& studio, const Job& job);
    void draw(Studio& studio, const Job& job, const FrameOptions& options, bool isDraft);
    void publish(const Job& job, uint32_t enlargement, bool finished);
    void report(const std::function<void()>& change);

    std::function<void()> wake_;
    std::atomic<float> progress_ = 0.0F;

    std::mutex mutex_;  // guards this group
    std::condition_variable_any requested_;
    std::optional<Job> next_;
    Picture latest_;
    RenderReport report_;

    std::vector<Image> images_;
    std::vector<Refinement> refinements_;
    Clock::time_point published_;

    std::jthread thread_;
};

}  // namespace raygauge::viewer
