//! Threads that keep long work off the UI. A panic on one becomes an error, and the thread goes on.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use worldloom_runtime::{Error, Result};

struct Thread<In, Out> {
    requests: Option<Sender<In>>,
    /// Each with the number of requests that it answers.
    results: Receiver<(usize, Result<Out>)>,
    unanswered: usize,
    handle: Option<std::thread::JoinHandle<()>>,
}

impl<In: Send + 'static, Out: Send + 'static> Thread<In, Out> {
    fn spawn(
        context: &egui::Context,
        skips_stale: bool,
        mut work: impl FnMut(In) -> Result<Out> + Send + 'static,
    ) -> Self {
        let ((requests, inbox), (outbox, results), context) =
            (channel::<In>(), channel(), context.clone());
        let handle = std::thread::spawn(move || {
            while let Ok(mut request) = inbox.recv() {
                let mut answered = 1;
                while skips_stale && let Ok(newer) = inbox.try_recv() {
                    (request, answered) = (newer, answered + 1);
                }
                let crashed = |_| {
                    Err(Error::invalid(
                        "Worldloom",
                        "an internal fault stopped this; your work is intact",
                    ))
                };
                _ = outbox.send((
                    answered,
                    catch_unwind(AssertUnwindSafe(|| work(request))).unwrap_or_else(crashed),
                ));
                context.request_repaint();
            }
        });
        Self {
            requests: Some(requests),
            results,
            unanswered: 0,
            handle: Some(handle),
        }
    }

    fn send(&mut self, request: In) {
        self.unanswered += usize::from(
            self.requests
                .as_ref()
                .is_some_and(|requests| requests.send(request).is_ok()),
        );
    }

    fn poll(&mut self) -> Option<Result<Out>> {
        let (answered, result) = self.results.try_recv().ok()?;
        self.unanswered -= answered;
        Some(result)
    }
}

/// Finishes what it has begun, then goes on to the newest request. Cancelling instead would starve a drag's preview.
pub struct Latest<In, Out>(Thread<In, Out>);

impl<In: Send + 'static, Out: Send + 'static> Latest<In, Out> {
    pub fn new(
        context: &egui::Context,
        work: impl FnMut(In) -> Result<Out> + Send + 'static,
    ) -> Self {
        Self(Thread::spawn(context, true, work))
    }

    pub fn request(&mut self, request: In) {
        self.0.send(request);
    }

    pub fn poll(&mut self) -> Option<Result<Out>> {
        self.0.poll()
    }

    pub fn is_busy(&self) -> bool {
        self.0.unanswered > 0
    }
}

type Job<Out> = Box<dyn FnOnce() -> Result<Out> + Send>;

/// Does every job, in order.
pub struct Queue<Out>(Thread<Job<Out>, Out>);

impl<Out: Send + 'static> Queue<Out> {
    pub fn new(context: &egui::Context) -> Self {
        Self(Thread::spawn(context, false, |job: Job<Out>| job()))
    }

    pub fn push(&mut self, job: impl FnOnce() -> Result<Out> + Send + 'static) {
        self.0.send(Box::new(job));
    }

    pub fn poll(&mut self) -> Option<Result<Out>> {
        self.0.poll()
    }

    pub fn is_busy(&self) -> bool {
        self.0.unanswered > 0
    }

    /// Waits for the jobs already asked for, and takes no more.
    pub fn finish(&mut self) {
        self.0.requests = None;
        _ = self.0.handle.take().map(std::thread::JoinHandle::join);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_in_the_work_becomes_an_error_and_the_next_request_is_answered() {
        let mut worker = Latest::new(&egui::Context::default(), |index: usize| {
            Ok(rayon::join(|| 0, || [7][index]).1)
        });
        let mut answer = |index| {
            worker.request(index);
            std::iter::repeat_with(|| worker.poll())
                .flatten()
                .next()
                .unwrap()
        };
        assert!(
            answer(1)
                .unwrap_err()
                .to_string()
                .contains("your work is intact")
        );
        assert_eq!(answer(0), Ok(7));
    }
}
