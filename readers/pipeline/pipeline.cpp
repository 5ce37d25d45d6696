// A worker takes a chunk from the earliest input that has one to give, or else opens the next
// input. So one huge file, many small ones and several compressed ones all keep every core busy.
// Findings wait in their input's queue, and whoever completes the next in order reports them.
//
// An archive gives members instead of chunks. Each is queued just before it, as an input of its
// own.
#include "pipeline/pipeline.hpp"

#include <sys/resource.h>

#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>
#include <utility>

#include "failure.hpp"

namespace manymatch::readers {
namespace {

constexpr size_t bytes_per_empty_findings = 512;

// An input that waits may hold two descriptors, and the process needs a few of its own.
size_t most_waiting_inputs() {
  rlimit descriptors{};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  return std::clamp<rlim_t>(descriptors.rlim_cur / 4, 1, 256);
}

struct Outcome {
  ScannedChunk findings{};
  std::optional<Failure> failure{};
  Chunk viewed{};  // If the findings need it, and have to wait.
};

struct Worker {
  Scanners scanners;
  Chunk chunk{};
};

struct QueuedInput {
  Origin origin;
  const QueuedInput* container = nullptr;
  std::unique_ptr<ByteSource> member{};  // Until it is opened.
  OpenedInput opened{};
  std::list<std::optional<Outcome>> outcomes{};  // Of each claimed chunk, once it is scanned.
  bool is_being_claimed = false;
  bool has_more = true;
  bool is_satisfied = false;
  std::optional<Failure> failure{};

  bool is_being_read() const { return has_more || is_being_claimed; }
};

class Pipeline {
 public:
  Pipeline(const InputOptions& options, const ScanPlan& plan, FrontEnd& front_end)
      : options_(options), plan_(plan), front_end_(front_end), walker_(options) {}

  void search_all(const std::stop_token& token) {
    const std::stop_callback on_request(token, [this] {
      const std::lock_guard lock(mutex_);
      stop();
    });
    work();
    std::unique_lock lock(mutex_);
    is_stopped_ = true;
    lock.unlock();
    helpers_.clear();
    if (fatal_) std::rethrow_exception(fatal_);
  }

 private:
  using Lock = std::unique_lock<std::mutex>;

  void work() {
    Lock lock(mutex_);
    try {
      Worker worker{Scanners(plan_)};
      while (QueuedInput* const job = wait_for_job(lock)) {
        job->opened.archive ? queue_member(*job, lock) : process_chunk(*job, worker, lock);
        report_what_is_ready(lock);
        if (worker.chunk.buffer.capacity() > most_kept_bytes()) worker.chunk = {};
      }
    } catch (...) {
      if (!lock) lock.lock();
      if (!fatal_) fatal_ = std::current_exception();
      stop();
    }
  }

  // An idle worker does not keep the buffer of a huge line, a chromosome or a long TCP stream.
  size_t most_kept_bytes() const {
    return std::max(most_waiting_bytes_per_worker, plan_.chunk_size()) * 2;
  }

  QueuedInput* wait_for_job(Lock& lock) {
    while (!is_stopped_) {
      if (QueuedInput* const job = find_job()) return job;
      if (jobs_.empty()) break;
      ++idle_workers_;
      changed_.wait(lock);
      --idle_workers_;
    }
    return nullptr;
  }

  QueuedInput* find_job() {
    const bool has_room = waiting_bytes_ < most_waiting_bytes_per_worker * plan_.workers();
    const bool has_place = has_room && jobs_.size() < most_jobs_;
    const QueuedInput* previous = nullptr;
    for (QueuedInput& job : jobs_) {
      // Reading a pipe consumes it, so that waits until everything before it is reported.
      bool may_run = previous ? has_room && job.origin.type != Origin::Type::live
                              : has_room || job.outcomes.size() < plan_.workers();
      if (job.opened.archive && previous) {
        may_run &= has_place && !(previous->container == &job && previous->is_being_read());
      }
      if (job.has_more && !job.is_being_claimed && may_run) return &job;
      previous = &job;
    }
    if (!has_place) return nullptr;
    std::optional<Origin> origin = walker_.next();
    if (!origin) return nullptr;
    QueuedInput& job = jobs_.emplace_back(QueuedInput{std::move(*origin)});
    return job.origin.type != Origin::Type::live || jobs_.size() == 1 ? &job : nullptr;
  }

  void process_chunk(QueuedInput& job, Worker& worker, Lock& lock) {
    Chunk& chunk = worker.chunk;
    std::optional<Outcome>& place = job.outcomes.emplace_back();
    job.is_being_claimed = true;
    const bool wants_findings = !job.is_satisfied;
    Outcome outcome;
    std::optional<OpenedInput> opened;
    InputSearch* search = job.opened.search.get();
    without_lock(lock, outcome, [&] {
      if (job.origin.is_only_a_message()) return;
      if (!search) {
        // It is the first in line, and may keep the earlier inputs' output waiting for ever.
        if (job.origin.type == Origin::Type::live) front_end_.pause(true);
        opened = front_end_.open(job.origin, std::move(job.member));
        search = opened->search.get();
      }
      if (search) search->claim(chunk);
    });

    const bool has_chunk = search != nullptr && !outcome.failure;
    if (opened) job.opened = std::move(*opened);
    job.is_being_claimed = false;
    job.has_more = job.opened.archive || (job.has_more && has_chunk && !chunk.is_last);
    if (job.has_more || jobs_.size() > 1 || walker_.may_have_more()) enlist_worker();

    if (has_chunk && wants_findings) {
      without_lock(lock, outcome, [&] { outcome.findings = search->scan(chunk, worker.scanners); });
    }
    // Findings whose turn it is are reported by this worker, before it takes another chunk.
    const bool is_next =
        !is_reporting_ && &job == &jobs_.front() && &place == &job.outcomes.front();
    if (outcome.findings.views_chunk && !is_next) {
      outcome.findings.bytes += chunk.buffer.capacity();
      outcome.viewed = std::exchange(chunk, {});
    }
    waiting_bytes_ += outcome.findings.bytes += bytes_per_empty_findings;
    place = std::move(outcome);
  }

  void queue_member(QueuedInput& job, Lock& lock) {
    job.is_being_claimed = true;
    Outcome outcome;
    std::optional<Archive::Member> member;
    without_lock(lock, outcome, [&] { member = job.opened.archive->next(); });
    job.is_being_claimed = false;
    job.failure = outcome.failure;
    job.has_more = member.has_value();
    if (!member) return;
    if (auto origin = origin_of_member(options_, job.origin, member->name)) {
      const auto place =
          std::ranges::find_if(jobs_, [&](const auto& other) { return &other == &job; });
      jobs_.insert(place, {std::move(*origin), &job, std::move(member->bytes)});
    }
  }

  // A lack of memory, as for one huge line, is the failure of that input alone.
  static void without_lock(Lock& lock, Outcome& outcome, const auto& action) {
    lock.unlock();
    try {
      action();
    } catch (const Failure& failure) {
      outcome.failure = failure;
    } catch (const std::bad_alloc&) {
      outcome.failure = Failure(out_of_memory);
    }
    lock.lock();
  }

  // Threads start one by one while none is idle, so a small search starts few.
  void enlist_worker() {
    if (idle_workers_ > 0) return changed_.notify_one();
    if (is_stopped_ || helpers_.size() + 1 >= plan_.workers()) return;
    try {
      helpers_.emplace_back([this] { work(); });
    } catch (const std::system_error&) {
      // The workers that there are do all the work.
    }
  }

  void report_what_is_ready(Lock& lock) {
    if (std::exchange(is_reporting_, true)) return;
    while (!is_stopped_ && !jobs_.empty()) {
      QueuedInput& job = jobs_.front();
      if (job.outcomes.empty() && !job.has_more) {
        finish(job, lock);
      } else if (!job.outcomes.empty() && job.outcomes.front()) {
        report_next(job, lock);
      } else {
        break;
      }
    }
    is_reporting_ = false;
    if (idle_workers_ > 0) changed_.notify_all();
  }

  void report_next(QueuedInput& job, Lock& lock) {
    Outcome outcome = std::move(*job.outcomes.front());
    job.outcomes.pop_front();
    waiting_bytes_ -= outcome.findings.bytes;
    InputSearch* const search = job.opened.search.get();
    const bool reads_on = search != nullptr && search->must_be_read_whole();
    if (job.opened.archive || job.failure || (job.is_satisfied && !reads_on)) return;

    without_lock(lock, outcome, [&] {
      if (outcome.findings.report && !search->is_satisfied()) outcome.findings.report();
      front_end_.pause(job.origin.type == Origin::Type::live);
    });

    job.failure = outcome.failure;
    job.is_satisfied = search != nullptr && search->is_satisfied();
    if (job.failure || (job.is_satisfied && !reads_on)) {
      job.has_more = false;
      if (search != nullptr) search->interrupt();
    }
  }

  void finish(QueuedInput& job, Lock& lock) {
    OpenedInput opened = std::move(job.opened);
    lock.unlock();
    if (job.origin.is_only_a_message()) {
      front_end_.pass_over(job.origin);
    } else if (opened.search) {
      opened.search->finish(job.failure);
    } else if (opened.archive && opened.archive->input().damage()) {
      front_end_.fail(job.origin, Failure(*opened.archive->input().damage()), true);
    } else if (job.failure) {
      front_end_.fail(job.origin, *job.failure, false);
    }
    opened = {};
    front_end_.pause(false);
    lock.lock();
    jobs_.pop_front();
    if (front_end_.has_enough()) stop();
  }

  void stop() {
    is_stopped_ = true;
    for (const QueuedInput& job : jobs_) job.opened.interrupt();
    changed_.notify_all();
  }

  const InputOptions& options_;
  const ScanPlan& plan_;
  FrontEnd& front_end_;
  std::mutex mutex_;
  std::condition_variable changed_;
  Walker walker_;
  std::list<QueuedInput> jobs_;  // The first is the one whose turn it is to report.
  const size_t most_jobs_ = most_waiting_inputs();
  size_t waiting_bytes_ = 0;
  unsigned idle_workers_ = 0;
  bool is_reporting_ = false;
  bool is_stopped_ = false;
  std::exception_ptr fatal_;
  std::vector<std::jthread> helpers_;
};

}  // namespace

void search_inputs(const InputOptions& options, const ScanPlan& plan, FrontEnd& front_end,
                   const std::stop_token& stop) {
  Pipeline(options, plan, front_end).search_all(stop);
}

}  // namespace manymatch::readers
