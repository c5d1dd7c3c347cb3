//! Rewrites an OBJ file in the plain form that `tobj` reads correctly, and checks its numbers, so
//! that an error can give its line.

use crate::import::input::InputFile;
use std::collections::BTreeSet;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::xml::decode_text_lossily;

/// An OBJ file with only vertices and faces.
#[derive(Default)]
pub struct TidyObj {
    /// Each of its objects has one material and one form of face, and is named by its number.
    pub text: String,
    /// What follows each `mtllib`.
    pub material_libraries: Vec<String>,
    /// The names of the materials that faces have.
    pub material_names: BTreeSet<String>,
    /// The name of each object's material, which is empty for none.
    object_materials: Vec<String>,
}

/// Which of a UV and a normal a face's corners have.
#[derive(Clone, Copy, PartialEq)]
struct FaceForm {
    has_uvs: bool,
    has_normals: bool,
}

/// A statement of an OBJ or MTL file.
pub struct Statement {
    pub line: usize,
    pub keyword: String,
    pub arguments: String,
}

/// Splits a file into its statements, joining the lines that end in a backslash.
pub fn statements(text: &str) -> impl Iterator<Item = Statement> {
    let mut lines = text.lines().zip(1..);
    std::iter::from_fn(move || {
        let (first, line) = lines.next()?;
        let mut joined = first.trim().to_owned();
        while !joined.starts_with('#')
            && joined.ends_with('\\')
            && let Some((next, _)) = lines.next()
        {
            joined.pop();
            joined = format!("{joined} {}", next.trim());
        }
        let (keyword, arguments) = joined
            .split_once(char::is_whitespace)
            .unwrap_or((&joined, ""));
        Some(Statement {
            line,
            keyword: keyword.to_lowercase(),
            arguments: arguments.trim().into(),
        })
    })
}

impl Statement {
    /// Returns the words before any comment.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.arguments
            .split('#')
            .next()
            .unwrap_or_default()
            .split_whitespace()
    }

    /// Parses every word as a number. The error is a message.
    pub fn numbers(&self) -> std::result::Result<Vec<f32>, String> {
        let parse = |word: &str| {
            let hint = if word.contains(',') {
                "; write decimals with a point"
            } else {
                ""
            };
            word.parse()
                .map_err(|_| format!("`{word}` is not a number{hint}"))
        };
        self.words().map(parse).collect()
    }
}

impl TidyObj {
    pub fn read(file: &InputFile<'_>) -> Result<Self> {
        let text = decode_text_lossily(file.bytes);
        if text.contains('\0') {
            return Err(Error::invalid(file.name, "is not an OBJ, glTF or GLB mesh"));
        }

        let mut obj = Self::default();
        let mut material = String::new();
        // `None` until the current object has a face.
        let mut object_form = None;
        for statement in statements(&text) {
            let error_here =
                |message| Error::invalid(format!("{}:{}", file.name, statement.line), message);
            match statement.keyword.as_str() {
                "v" | "vt" | "vn" => obj.add_vertex_data(&statement).map_err(error_here)?,
                "mtllib" => obj.material_libraries.push(statement.arguments),
                "o" | "g" => object_form = None,
                "usemtl" if statement.arguments != material => {
                    material = statement.arguments;
                    object_form = None;
                }
                "f" => {
                    let form = FaceForm::of(&statement);
                    if object_form != Some(form) {
                        obj.start_object(&material);
                        object_form = Some(form);
                    }
                    obj.add_line("f", statement.words());
                }
                _ => {}
            }
        }
        Ok(obj)
    }

    /// Returns the name of an object's material.
    pub fn material_of(&self, object_name: &str) -> &str {
        let material = object_name
            .parse()
            .ok()
            .and_then(|index: usize| self.object_materials.get(index));
        material.map_or("", String::as_str)
    }

    fn start_object(&mut self, material: &str) {
        self.text += &format!("o {}\n", self.object_materials.len());
        self.object_materials.push(material.into());
        // Blender writes this for faces that have no material.
        if !matches!(material, "" | "(null)" | "None") {
            self.material_names.insert(material.into());
        }
    }

    fn add_vertex_data(&mut self, statement: &Statement) -> std::result::Result<(), String> {
        // Programs on Windows print the normal of a degenerate face as `-nan(ind)` or `-1.#IND`.
        let capitals = statement.arguments.to_uppercase();
        if statement.keyword != "v" && (capitals.contains("NAN") || capitals.contains(".#")) {
            self.add_line(&statement.keyword, ["0"; 3].into_iter());
            return Ok(());
        }

        let count = statement.numbers()?.len();
        let kept = match (statement.keyword.as_str(), count) {
            ("vt", 1..) => 2,
            // A position and a colour.
            ("v", 6..) => 6,
            (_, 3..) => 3,
            (keyword, _) => return Err(format!("`{keyword}` has too few numbers")),
        };
        self.add_line(
            &statement.keyword,
            statement.words().chain(["0"]).take(kept),
        );
        Ok(())
    }

    fn add_line<'a>(&mut self, keyword: &str, words: impl Iterator<Item = &'a str>) {
        self.text += keyword;
        for word in words {
            self.text.push(' ');
            self.text += word;
        }
        self.text.push('\n');
    }
}

impl FaceForm {
    fn of(face: &Statement) -> Self {
        let mut parts = face.words().next().unwrap_or_default().split('/').skip(1);
        let mut has_next = || parts.next().is_some_and(|index| !index.is_empty());
        Self {
            has_uvs: has_next(),
            has_normals: has_next(),
        }
    }
}
