//! Checks every variant of `Error`: its fields, its message and, if the runtime can return it, a
//! call that does.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use worldloom_core::{Error, Inflater, Mesh, World};

pub fn check(world: &World) {
    check_missing_file();
    check_malformed_xml(world);
    check_missing_batch(world);
    check_messages();
}

fn check_missing_file() {
    let result = World::from_source(|_| Err(ErrorKind::NotFound.into()));
    let Err(Error::Io {
        path,
        action,
        cause,
    }) = result
    else {
        panic!("a missing file is an `Io` error");
    };

    let path: PathBuf = path;
    let action: &'static str = action;
    let cause: String = cause;
    assert_eq!(path, Path::new("world.xml"));
    assert_eq!(action, "read it");
    assert!(cause.contains("not found"));
}

fn check_malformed_xml(world: &World) {
    let result = world.with_aspect("<Aspect name=\"Broken\">\n</Stage>");
    let Err(Error::Text {
        file,
        line,
        message,
    }) = result
    else {
        panic!("malformed XML is a `Text` error");
    };

    let file: String = file;
    let line: u32 = line;
    let message: String = message;
    assert_eq!(file, "the aspect");
    assert_eq!(line, 2);
    assert!(!message.is_empty());
}

fn check_missing_batch(world: &World) {
    let result = Inflater::default().inflate(world, 9999, 0, &mut Mesh::default());
    let Err(Error::Invalid { subject, message }) = result else {
        panic!("a batch past the last is an `Invalid` error");
    };

    let subject: String = subject;
    let message: String = message;
    assert_eq!(subject, "batch 9999");
    assert!(message.contains(&world.batch_count().to_string()));
}

/// Builds each variant directly, as another program may, and checks its message.
fn check_messages() {
    let io = Error::Io {
        path: PathBuf::from("world.xml"),
        action: "read it",
        cause: String::from("it is locked"),
    };
    assert_eq!(io.to_string(), "world.xml: cannot read it: it is locked");

    let text = Error::Text {
        file: String::from("wall.xml"),
        line: 7_u32,
        message: String::from("a tag is left open"),
    };
    assert_eq!(text.to_string(), "wall.xml:7: a tag is left open");

    let invalid = Error::Invalid {
        subject: String::from("seed"),
        message: String::from("must be a whole number"),
    };
    assert_eq!(invalid.to_string(), "seed: must be a whole number");

    let would_replace = Error::WouldReplace {
        path: PathBuf::from("isles"),
        what: "a project",
    };
    assert_eq!(
        would_replace.to_string(),
        "isles: a project is already there"
    );

    assert_eq!(Error::Cancelled.to_string(), "cancelled");
}
