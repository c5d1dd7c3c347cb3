//! Threads that keep long work off the UI thread, and wake the window when they have an answer.
//!
//! A panic in the work becomes an error, and the thread goes on.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use worldloom_runtime::{Error, Result};

/// A worker that finishes its current request, and then skips to the newest. It does not cancel,
/// since a long drag would then show no preview.
pub struct Latest<In, Out>(Worker<In, Out>);

impl<In: Send + 'static, Out: Send + 'static> Latest<In, Out> {
    pub fn new(
        context: &egui::Context,
        work: impl FnMut(In) -> Result<Out> + Send + 'static,
    ) -> Self {
        Self(Worker::spawn(context, BacklogPolicy::SkipToNewest, work))
    }

    pub fn request(&mut self, request: In) {
        self.0.send(request);
    }

    /// Returns the next answer, if one has arrived.
    pub fn poll(&mut self) -> Option<Result<Out>> {
        self.0.poll()
    }

    pub fn is_busy(&self) -> bool {
        self.0.unanswered > 0
    }
}

type Job<Out> = Box<dyn FnOnce() -> Result<Out> + Send>;

/// A worker that runs every job, in order.
pub struct Queue<Out>(Worker<Job<Out>, Out>);

impl<Out: Send + 'static> Queue<Out> {
    pub fn new(context: &egui::Context) -> Self {
        Self(Worker::spawn(
            context,
            BacklogPolicy::DoAll,
            |job: Job<Out>| job(),
        ))
    }

    pub fn push(&mut self, job: impl FnOnce() -> Result<Out> + Send + 'static) {
        self.0.send(Box::new(job));
    }

    /// Returns the next answer, if one has arrived.
    pub fn poll(&mut self) -> Option<Result<Out>> {
        self.0.poll()
    }

    pub fn is_busy(&self) -> bool {
        self.0.unanswered > 0
    }

    /// Waits for the queued jobs to finish. Jobs that are pushed later are ignored.
    pub fn finish(&mut self) {
        self.0.requests = None;
        if let Some(thread) = self.0.thread.take() {
            // The thread catches its own panics, so joining cannot fail.
            _ = thread.join();
        }
    }
}

/// What a worker does with the requests that arrived while it was busy.
#[derive(Clone, Copy, PartialEq)]
enum BacklogPolicy {
    DoAll,
    SkipToNewest,
}

struct Answer<Out> {
    /// How many requests this answers, including the skipped ones.
    request_count: usize,
    result: Result<Out>,
}

struct Worker<In, Out> {
    /// Dropping this sender ends the thread.
    requests: Option<Sender<In>>,
    answers: Receiver<Answer<Out>>,
    unanswered: usize,
    thread: Option<JoinHandle<()>>,
}

impl<In: Send + 'static, Out: Send + 'static> Worker<In, Out> {
    fn spawn(
        context: &egui::Context,
        backlog: BacklogPolicy,
        mut work: impl FnMut(In) -> Result<Out> + Send + 'static,
    ) -> Self {
        let (requests, inbox) = channel::<In>();
        let (outbox, answers) = channel();
        let context = context.clone();

        let thread = std::thread::spawn(move || {
            while let Ok(mut request) = inbox.recv() {
                let mut request_count = 1;
                while backlog == BacklogPolicy::SkipToNewest
                    && let Ok(newer) = inbox.try_recv()
                {
                    request = newer;
                    request_count += 1;
                }
                let result = catch_unwind(AssertUnwindSafe(|| work(request)))
                    .unwrap_or_else(|_| Err(internal_error()));
                // Ignore a closed channel, since the remaining jobs must still run.
                _ = outbox.send(Answer {
                    request_count,
                    result,
                });
                context.request_repaint();
            }
        });
        Self {
            requests: Some(requests),
            answers,
            unanswered: 0,
            thread: Some(thread),
        }
    }

    fn send(&mut self, request: In) {
        if let Some(requests) = &self.requests
            && requests.send(request).is_ok()
        {
            self.unanswered += 1;
        }
    }

    fn poll(&mut self) -> Option<Result<Out>> {
        let answer = self.answers.try_recv().ok()?;
        self.unanswered -= answer.request_count;
        Some(answer.result)
    }
}

fn internal_error() -> Error {
    Error::invalid(
        "Worldloom",
        "an internal error stopped the operation; your work is intact",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answer(worker: &mut Latest<usize, u8>, request: usize) -> Result<u8> {
        worker.request(request);
        loop {
            if let Some(result) = worker.poll() {
                return result;
            }
        }
    }

    #[test]
    fn a_panic_in_the_work_becomes_an_error_and_the_next_request_is_answered() {
        let look_up = |index: usize| Ok(rayon::join(|| 0, || [7][index]).1);
        let mut worker = Latest::new(&egui::Context::default(), look_up);

        let error = answer(&mut worker, 1).unwrap_err();
        assert!(error.to_string().contains("your work is intact"));
        assert_eq!(answer(&mut worker, 0), Ok(7));
    }
}
