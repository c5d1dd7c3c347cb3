//! Tests that damaged or hostile files are reported, and cannot reach outside their folder or
//! exceed the limits on time and memory.

use crate::Shell;
use crate::shell::items;

#[test]
fn check_reports_the_errors_of_every_file_at_once() {
    let shell = Shell::new();
    shell.json("new p --samples 129");
    shell.edit(
        "p/project.xml",
        r#"name="peak" value=""#,
        r#"name="peak" value="x"#,
    );
    shell.edit("p/project.xml", "#3d7ec9", "blue");
    shell.edit("p/styles/desert.xml", "<Storeys ", "<Stories ");
    shell.edit("p/generators/town.xml", "width - 0.3", "widht - 0.3");
    shell.edit("p/generators/nature.xml", "Height * 0.42", "Height * ");
    shell.edit("p/kits/keys.xml", r#"traits="3""#, r#"traits="300""#);
    shell.write("p/layers/land.png", "");

    let output = shell.run("check p --json");
    let problems: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let problems = items(&problems["problems"]);
    let words = [
        "peak",
        "blue",
        "Stories",
        "widht",
        "nature.xml:",
        "keys.xml:",
        "land.png",
    ];
    assert!(output.status.code() == Some(1), "{problems:#?}");
    assert!(problems.len() == words.len(), "{problems:#?}");
    for word in words {
        let mut messages = problems.iter().map(|problem| problem.as_str().unwrap());
        assert!(messages.any(|message| message.contains(word)), "{word}");
    }
}

#[test]
fn check_names_every_damaged_file_of_a_built_world() {
    let shell = Shell::new();
    let damaged = ["heights.bin", "maps.bin", "layout.json", "instances.bin"];
    shell.json("new p --preset blank --samples 129");
    shell.json("build p --out world");
    for name in damaged {
        shell.write(&format!("world/{name}"), "?");
    }

    let output = shell.run("check world");
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.code() == Some(1), "{report}");
    assert!(damaged.iter().all(|name| report.contains(name)), "{report}");
}

#[test]
fn many_instances_that_are_each_within_the_work_limit_are_refused_together() {
    let shell = Shell::new();
    shell.json("new p --samples 129");
    shell.json("build p --out world");
    // A long loop that emits nothing, added to every house.
    let idle = r#"<For times="1000000"><Box when="random('never') > 2"/></For><Scope name="Whole""#;
    let text = shell.read_text("world/world.xml");
    shell.write(
        "world/world.xml",
        text.replace(r#"<Scope name="Whole""#, idle),
    );
    shell.refuses(
        "export world --to gltf --out out",
        &["one batch exceeds the limit"],
    );
}

#[test]
#[cfg(unix)]
fn a_symlink_cannot_redirect_a_read_or_a_write_out_of_the_folder() {
    use std::os::unix::fs::symlink;
    let shell = Shell::new();
    shell.json("new p --preset blank --samples 129");
    std::fs::rename(shell.path("p/styles"), shell.path("outside")).unwrap();
    symlink("../outside", shell.path("p/styles")).unwrap();
    for command in [
        "build p --out out",
        "new p --preset blank --samples 129 --force",
    ] {
        shell.refuses(command, &["styles", "leads out"]);
    }

    std::fs::remove_file(shell.path("p/styles")).unwrap();
    symlink("../outside", shell.path("p/.worldloom-pending")).unwrap();
    shell.refuses("new p --preset blank --samples 129 --force", &["leads out"]);
    shell.refuses("inspect /dev/zero", &["not an ordinary file"]);
}

#[test]
#[cfg(target_os = "linux")]
fn oversized_inputs_are_refused_using_under_2_gb_of_memory() {
    let shell = Shell::new();
    // A PNG file whose header claims a size, with no pixels after it.
    let empty_png = |side: u32| {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, side, side);
        encoder.set_color(png::ColorType::Rgba);
        encoder
            .write_header()
            .unwrap()
            .write_chunk(png::chunk::IDAT, &[0x78, 0x9c])
            .unwrap();
        bytes
    };
    shell.write("vast.png", empty_png(100_000));
    shell.write("large.png", empty_png(16_385));
    shell.write("vast.asc", "ncols 16385\nnrows 16385\ncellsize 1\n1 2");
    shell.write("deep.xml", "<Library>".repeat(100_000));
    shell.write("entities.xml", "<!DOCTYPE a [<!ENTITY b 'bb'>]><Library/>");
    shell.write("endless.xml", "<Library><Class name='A'><Method name='BuildMesh'><For times='1000000'><For times='1000000'><Box/></For></For></Method></Class></Library>");
    std::fs::File::create(shell.path("sparse.raw"))
        .unwrap()
        .set_len(8 << 30)
        .unwrap();
    for name in ["layer", "crowd"] {
        shell.json(&format!("new {name} --preset blank --samples 129"));
    }
    shell.write("layer/layers/land.png", empty_png(16_385));
    shell.edit(
        "crowd/project.xml",
        "<Viewing ",
        &("<Town id='d1'/>".repeat(5000) + "<Viewing "),
    );

    for (command, words) in [
        ("inspect vast.png", "16385"),
        ("inspect large.png", "memory"),
        ("inspect large.png --as colours", "memory"),
        ("inspect vast.asc", "vast.asc"),
        ("inspect sparse.raw", "limit"),
        ("weave deep.xml", "100 deep"),
        ("weave entities.xml", "DOCTYPE"),
        ("weave endless.xml", "limit"),
        ("build layer --out out", "land.png"),
        ("build crowd --out out", "at most 2000"),
    ] {
        let (status, message) = shell
            .run_with_shell_prefix("ulimit -v 2000000; exec", &format!("{command} --threads 2"));
        assert!(status == Some(1), "{command}: {message}");
        assert!(message.contains(words), "{command}: {message}");
    }
}

#[test]
fn a_road_that_runs_far_outside_the_world_is_named() {
    let shell = Shell::new();
    shell.json("new p --samples 129");
    shell.json("build p --out world");
    let mut layout = shell.read_json("world/layout.json");
    layout["roads"][0]["points"][0][0] = 1e12.into();
    shell.write("world/layout.json", layout.to_string());
    shell.refuses(
        "render world --view map --out map.png",
        &["layout.json", "far outside the world"],
    );
}
