//! Files from someone else stay in their folder, and within their limits.

use crate::Shell;

#[test]
fn check_reports_the_faults_of_every_file_at_once() {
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
    shell.edit("p/generators/nature.xml", "Height * 0.14", "Height * ");
    shell.edit("p/kits/keys.xml", r#"traits="3""#, r#"traits="300""#);
    shell.write("p/layers/land.png", "");
    let output = shell.run("check p --json");
    let problems: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let (problems, words) = (
        problems["problems"].as_array().unwrap(),
        [
            "peak",
            "blue",
            "Stories",
            "widht",
            "nature.xml:",
            "keys.xml:",
            "land.png",
        ],
    );
    assert!(
        output.status.code() == Some(1) && problems.len() == words.len(),
        "{problems:#?}"
    );
    words.iter().for_each(|word| {
        assert!(
            problems
                .iter()
                .any(|it| it.as_str().unwrap().contains(word)),
            "{word}"
        )
    });
}

#[test]
fn check_names_every_damaged_file_of_a_built_world() {
    let (shell, damaged) = (
        Shell::new(),
        [
            "heights.bin",
            "resources.png",
            "layout.json",
            "instances.bin",
        ],
    );
    shell.json("new p --preset blank --samples 129");
    shell.json("build p --out world");
    damaged
        .iter()
        .for_each(|name| shell.write(&format!("world/{name}"), "?"));
    let output = shell.run("check world");
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(
        output.status.code() == Some(1) && damaged.iter().all(|name| said.contains(name)),
        "{said}"
    );
}

#[test]
fn instances_that_each_keep_their_limit_cannot_together_run_for_ever() {
    let shell = Shell::new();
    shell.json("new p --samples 129");
    shell.json("build p --out world");
    let idle = r#"<For times="1000000"><Box when="random('never') > 2"/></For><Scope name="Crown""#;
    let text = std::fs::read_to_string(shell.path("world/world.xml")).unwrap();
    shell.write(
        "world/world.xml",
        text.replace(r#"<Scope name="Crown""#, idle),
    );
    shell.refuses(
        "export world --to gltf --out out",
        &["one batch passes the limit"],
    );
}

#[test]
#[cfg(unix)]
fn no_link_leads_a_read_or_a_write_out_of_the_folder() {
    use std::os::unix::fs::symlink;
    let shell = Shell::new();
    shell.json("new p --preset blank --samples 129");
    std::fs::rename(shell.path("p/styles"), shell.path("outside")).unwrap();
    symlink("../outside", shell.path("p/styles")).unwrap();
    [
        "build p --out out",
        "new p --preset blank --samples 129 --force",
    ]
    .into_iter()
    .for_each(|command| shell.refuses(command, &["styles", "leads out"]));

    std::fs::remove_file(shell.path("p/styles")).unwrap();
    symlink("../outside", shell.path("p/.worldloom-pending")).unwrap();
    shell.refuses("new p --preset blank --samples 129 --force", &["leads out"]);
    shell.refuses("inspect /dev/zero", &["not an ordinary file"]);
}

#[test]
#[cfg(target_os = "linux")]
fn what_passes_a_limit_is_refused_within_2_gb() {
    let shell = Shell::new();
    // Its header claims a side, and no pixels follow.
    let claiming = |side: u32| {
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
    shell.write("vast.png", claiming(100_000));
    shell.write("large.png", claiming(16_385));
    shell.write("vast.asc", "ncols 16385\nnrows 16385\ncellsize 1\n1 2");
    shell.write("deep.xml", "<Library>".repeat(100_000));
    shell.write("entities.xml", "<!DOCTYPE a [<!ENTITY b 'bb'>]><Library/>");
    shell.write("endless.xml", "<Library><Class name='A'><Method name='BuildMesh'><For times='1000000'><For times='1000000'><Box/></For></For></Method></Class></Library>");
    std::fs::File::create(shell.path("sparse.raw"))
        .unwrap()
        .set_len(8 << 30)
        .unwrap();
    ["layer", "crowd"]
        .into_iter()
        .for_each(|name| _ = shell.json(&format!("new {name} --preset blank --samples 129")));
    shell.write("layer/layers/land.png", claiming(16_385));
    shell.edit(
        "crowd/project.xml",
        "<Trees ",
        &("<Town id='d1'/>".repeat(5000) + "<Trees "),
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
        let (status, message) =
            shell.run_after("ulimit -v 2000000; exec", &format!("{command} --threads 2"));
        assert!(
            status == Some(1) && message.contains(words),
            "{command}: {message}"
        );
    }
}
