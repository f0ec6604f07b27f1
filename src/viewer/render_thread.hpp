#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>

#include "viewer/job_renderer.hpp"

namespace raygauge::viewer {

/// What the render thread has drawn for a job: an image for each side of the view.
struct Picture {
    Job job;
    std::vector<Image> sides;
    uint32_t enlargement = 1;  ///< The job's stride in a preview, and 1 once the picture is refined.
    bool finished = false;
};

struct FrameTiming {
    std::vector<std::string> spellings;
    std::vector<FrameResult> sides;
    InterleavedGrid grid;
    double wallMs = 0.0;  ///< For all sides, and including the readback of their images.
    bool preview = false;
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
    std::optional<std::string> building;  ///< The technique whose renderer is being set up.
    float progress = 0.0F;                ///< Towards a finished picture.
};

/// Draws apart from the window's thread, so that neither a slow frame nor a pipeline's compilation holds up input.
/// A job first gets a preview of one small frame, and is then refined until it is finished or another job arrives.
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

    void run(const std::stop_token& stop, JobRenderer& renderer);
    void preview(JobRenderer& renderer, const Job& job);
    /// Returns whether there is more to do.
    bool refine(JobRenderer& renderer, const Job& job);
    void draw(JobRenderer& renderer, const Job& job, const FrameOptions& options, bool isPreview);
    void publish(const Job& job, uint32_t enlargement, bool finished);
    void report(const std::function<void()>& change);

    std::function<void()> wake_;
    std::atomic<float> progress_ = 0.0F;

    std::mutex mutex_;  // guards the members up to the next blank line
    std::condition_variable_any requested_;
    std::optional<Job> next_;
    Picture latest_;
    RenderReport report_;

    // Only the render thread touches these.
    std::vector<Image> images_;
    std::vector<Refinement> refinements_;
    Clock::time_point published_;

    std::jthread thread_;
};

}  // namespace raygauge::viewer
