//! Detects when another program changes a project's XML files for mesh generators or building
//! styles, so that the editor can reload them.
//!
//! The operating system reports writes to the files' folders. A background thread then reads the
//! files, and wakes the window only if one has changed.

use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;
use worldloom_authoring::project::SourceFile;
use worldloom_runtime::world::Folder;

/// The debounce delay, since a program may save a file in several writes.
const SETTLING_TIME: Duration = Duration::from_millis(60);

/// A project's folder, and the last known contents of the files to watch in it.
#[derive(Clone, PartialEq)]
pub struct WatchList {
    pub folder: PathBuf,
    pub files: Vec<SourceFile>,
}

pub struct FileChange {
    pub before: SourceFile,
    pub after: SourceFile,
}

/// A message to the watching thread.
enum Signal {
    Watch(Option<WatchList>),
    SomethingWasWritten,
    Stop,
}

pub struct FileWatcher {
    list: Option<WatchList>,
    signals: Sender<Signal>,
    changes: Receiver<notify::Result<FileChange>>,
}

impl FileWatcher {
    pub fn new(context: &egui::Context) -> Self {
        let (signals, inbox) = channel();
        let (outbox, changes) = channel();
        let thread = WatchThread {
            inbox,
            own_inbox: signals.clone(),
            outbox,
            window: context.clone(),
        };
        std::thread::spawn(move || thread.run());
        Self {
            list: None,
            signals,
            changes,
        }
    }

    /// Replaces the list of watched files.
    pub fn watch(&mut self, list: Option<WatchList>) {
        if list != self.list {
            self.list = list.clone();
            // Sending cannot fail, since the thread runs until this watcher is dropped.
            _ = self.signals.send(Signal::Watch(list));
        }
    }

    /// Returns the next change, or the reason why the files cannot be watched.
    pub fn poll(&self) -> Option<notify::Result<FileChange>> {
        self.changes.try_recv().ok()
    }
}

impl Drop for FileWatcher {
    fn drop(&mut self) {
        _ = self.signals.send(Signal::Stop);
    }
}

struct WatchThread {
    inbox: Receiver<Signal>,
    /// A sender to `inbox`, for the operating system's notifications.
    own_inbox: Sender<Signal>,
    outbox: Sender<notify::Result<FileChange>>,
    window: egui::Context,
}

impl WatchThread {
    fn run(&self) {
        let mut list = None;
        let mut subscription = None;
        while let Ok(first) = self.inbox.recv() {
            std::thread::sleep(SETTLING_TIME);
            for signal in std::iter::once(first).chain(self.inbox.try_iter()) {
                match signal {
                    Signal::Watch(newer) => list = newer,
                    Signal::SomethingWasWritten => {}
                    Signal::Stop => return,
                }
            }

            // Subscribe again, since a version-control checkout may have replaced a whole folder.
            // Do so before reading the files, so that no write is missed in between.
            drop(subscription.take());
            let Some(list) = &list else { continue };
            match self.subscribe(list) {
                Ok(watcher) => subscription = Some(watcher),
                Err(error) => self.report(Err(error)),
            }
            for file in &list.files {
                if let Some(change) = detect_change(file, list) {
                    self.report(Ok(change));
                }
            }
        }
    }

    /// Watches the folders and not the files, since many editors save by replacing a file.
    fn subscribe(&self, list: &WatchList) -> notify::Result<RecommendedWatcher> {
        let signals = self.own_inbox.clone();
        let mut watcher =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                // Reading the files is an event too, which must not lead to reading them again.
                let is_read = event.is_ok_and(|event| matches!(event.kind, EventKind::Access(_)));
                if !is_read {
                    _ = signals.send(Signal::SomethingWasWritten);
                }
            })?;

        let mut folders = BTreeSet::from([list.folder.clone()]);
        for file in &list.files {
            let path = list.folder.join(&file.name);
            if let Some(folder) = path.parent() {
                folders.insert(folder.to_owned());
            }
        }
        for folder in folders.iter().filter(|folder| folder.is_dir()) {
            watcher.watch(folder, RecursiveMode::NonRecursive)?;
        }
        Ok(watcher)
    }

    fn report(&self, event: notify::Result<FileChange>) {
        _ = self.outbox.send(event);
        self.window.request_repaint();
    }
}

fn detect_change(known: &SourceFile, list: &WatchList) -> Option<FileChange> {
    // A file that is missing or empty is most likely in the middle of being saved.
    let bytes = Folder(list.folder.clone()).read(&known.name).ok()?;
    if bytes.is_empty() || bytes[..] == *known.bytes {
        return None;
    }
    Some(FileChange {
        before: known.clone(),
        after: SourceFile {
            name: known.name.clone(),
            bytes: bytes.into(),
        },
    })
}
