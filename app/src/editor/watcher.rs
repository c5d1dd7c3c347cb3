//! Notices generator and style files that another program has changed. The window is woken only when one has.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;
use worldloom_authoring::project::SourceFile;
use worldloom_runtime::world::Folder;

const INTERVAL: Duration = Duration::from_millis(400);

/// A folder, and what its files are believed to hold.
type Watch = Option<(PathBuf, Vec<SourceFile>)>;

pub struct Change {
    pub was: SourceFile,
    pub now: SourceFile,
}

pub struct Watcher {
    watch: Watch,
    watches: Sender<Watch>,
    changes: Receiver<Change>,
}

impl Watcher {
    pub fn new(context: &egui::Context) -> Self {
        let ((watches, inbox), (outbox, changes), context) =
            (channel::<Watch>(), channel(), context.clone());
        std::thread::spawn(move || {
            let mut watch = None;
            loop {
                match inbox.recv_timeout(INTERVAL) {
                    Ok(newer) => watch = newer,
                    Err(RecvTimeoutError::Disconnected) => return,
                    Err(RecvTimeoutError::Timeout) => {
                        for change in watch.iter().flat_map(|(folder, files)| {
                            files.iter().filter_map(|was| change_of(folder, was))
                        }) {
                            _ = outbox.send(change);
                            context.request_repaint();
                        }
                    }
                }
            }
        });
        Self {
            watch: None,
            watches,
            changes,
        }
    }

    /// A change is reported again and again, until the files given here include it.
    pub fn follow(&mut self, watch: Watch) -> Vec<Change> {
        if watch != self.watch {
            _ = self.watches.send(watch.clone());
            self.watch = watch;
        }
        self.changes.try_iter().collect()
    }
}

/// A file that is missing or empty is most likely in the middle of being saved.
fn change_of(folder: &std::path::Path, was: &SourceFile) -> Option<Change> {
    let bytes = Folder(folder.to_owned())
        .read(&was.name)
        .ok()
        .filter(|bytes| !bytes.is_empty() && bytes[..] != *was.bytes)?;
    Some(Change {
        was: was.clone(),
        now: SourceFile {
            name: was.name.clone(),
            bytes: bytes.into(),
        },
    })
}
